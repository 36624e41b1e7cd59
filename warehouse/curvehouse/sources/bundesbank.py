"""The Bundesbank's Svensson parameters for federal securities, in its German or English edition, by day or month.

Each parameter has a file of its own, so the curve is put together in SQL: see stg_svensson_quotes.
"""

import re

import numpy as np
import pandas as pd

from curvehouse.sources.dates import dated_table, in_date_order, read_dates
from curvehouse.sources.numbers import read_numbers
from curvehouse.sources.releases import Parameters, Release
from curvehouse.sources.sheet import Sheet

PARAMETERS = {"B0": "beta0", "B1": "beta1", "B2": "beta2", "B3": "beta3", "T1": "tau1", "T2": "tau2"}
_KEY = re.compile(r"bbsis\.[dm]\.i\.zst\.(?P<parameter>b[0-3]|t[12])\.eur\.s1311\.b\.a604\._z\.r\.a\.a\._z\._z\.a")
_MAX_SIZE = 1000


def series_key(code: str) -> str:
    return f"D.I.ZST.{code}.EUR.S1311.B.A604._Z.R.A.A._Z._Z.A"


def read(sheet: Sheet) -> list[Release]:
    if (table := dated_table(sheet, lambda cells: any(cell.startswith("bbsis.") for cell in cells))) is None:
        return []
    matches = {column: _KEY.fullmatch(label.casefold()) for column, label in enumerate(table.header)}
    names = {column: PARAMETERS[match["parameter"].upper()] for column, match in matches.items() if match and column}
    if not names or len(set(names.values())) < len(names):
        raise table.refuse(
            "this Bundesbank file does not hold the federal curve's Svensson parameters, each once. "
            f"Download BBSIS.{series_key('B0')}, and the same with B1, B2, B3, T1 and T2."
        )
    values = read_numbers(table, list(names))
    if np.isnan(values).all():
        raise table.refuse("the table holds no values. Download the file again.")
    is_decay_time = np.array([name.startswith("tau") for name in names.values()])
    is_impossible = (np.abs(values) > _MAX_SIZE) | (is_decay_time & (values <= 0))
    if is_impossible.any():
        row, at = np.argwhere(is_impossible)[0]
        cause = "no Svensson parameter can have this value. Download the file again, and load it unchanged."
        raise table.refuse(cause, row, list(names)[at])
    dates, values = in_date_order(table, read_dates(table, "any"), values)
    return [Parameters("germany", pd.DataFrame(values, index=dates, columns=list(names.values())))]
