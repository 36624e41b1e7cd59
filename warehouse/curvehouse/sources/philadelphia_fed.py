"""The Philadelphia Fed's real-time GDP: a row per quarter and a column per monthly vintage."""

import re

import numpy as np
import pandas as pd

from curvehouse.sources.dates import in_date_order
from curvehouse.sources.numbers import read_numbers
from curvehouse.sources.releases import GdpVintages, Release
from curvehouse.sources.sheet import Sheet
from curvehouse.sources.zeros import blank_zeros

_VINTAGE = re.compile(r"routput(\d\d)m(1[0-2]|[1-9])", re.ASCII | re.IGNORECASE)
_QUARTER = re.compile(r"\s*(\d{4})[: -]?q([1-4])\s*", re.ASCII | re.IGNORECASE)


def read(sheet: Sheet) -> list[Release]:
    if (table := sheet.table(lambda cells: any(map(_VINTAGE.fullmatch, cells)))) is None:
        return []
    vintages, quarters = [], []
    for column, label in enumerate(table.header[1:], 1):
        if not (match := _VINTAGE.fullmatch(label)) or label in table.header[:column]:
            raise table.refuse("this is not a monthly vintage of its own. Use routputMvQd.xlsx.", column=column)
        year = int(match[1]) + (1900 if int(match[1]) >= 65 else 2000)  # the first vintage is 1965-11
        vintages.append(np.datetime64(f"{year}-{int(match[2]):02}-01"))
    for row, cells in enumerate(table.rows):
        if not (match := _QUARTER.fullmatch(cells[0])):
            raise table.refuse(f"{cells[0]!r} is not a quarter such as 1947:Q1.", row)
        quarters.append(np.datetime64(f"{match[1]}-{3 * int(match[2]) - 2:02}-01"))
    dates, values = in_date_order(table, np.array(quarters), read_numbers(table, range(1, len(table.header))))
    values = blank_zeros(table, dates, values, is_missing=values == 0)
    columns, rows = np.nonzero(np.isfinite(values.T))
    if not len(rows):
        raise table.refuse("the table holds no values. Download the file again.")
    long = {"vintage_month": np.array(vintages)[columns], "quarter": dates[rows], "value": values[rows, columns]}
    return [GdpVintages(pd.DataFrame(long))]
