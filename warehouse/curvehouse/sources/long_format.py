"""A curve with a row for each date and tenor, turned into a table with a column for each tenor."""

import re
from dataclasses import replace

import numpy as np

from curvehouse.sources.numbers import read_numbers
from curvehouse.sources.sheet import Sheet, Table, check_size
from curvehouse.sources.yields import NOT_A_TENOR, tenor_months

_TENOR_LABEL = re.compile(r"(tenor|maturity|term)([ _(]+(?P<unit>months|years)\)?)?")
_YIELD_LABEL = re.compile(r"((par|zero)[ _])?(yield|rate|value)([ _(]+(pct|percent|%)\)?)?")


def is_header(cells: list[str]) -> bool:
    return any(map(_TENOR_LABEL.fullmatch, cells)) and any(map(_YIELD_LABEL.fullmatch, cells))


def _only_column(table: Table, label: re.Pattern[str], holds: str) -> tuple[int, re.Match[str]]:
    found = [(column, match) for column, text in enumerate(table.header) if (match := label.fullmatch(text.casefold()))]
    if len(found) != 1:
        raise table.refuse(f"a file in long format needs exactly one column of {holds}, and this has {len(found)}.")
    return found[0]


def pivoted(sheet: Sheet) -> Table | None:
    if (table := sheet.table(is_header)) is None:
        return None
    tenor_column, tenor_label = _only_column(table, _TENOR_LABEL, "tenors such as 3M")
    yield_column, _ = _only_column(table, _YIELD_LABEL, "yields")
    if 0 in (tenor_column, yield_column):
        raise table.refuse("a file in long format needs a column of dates. Put it first, or name it 'date'.")
    table.note_skipped((tenor_column, yield_column), "not the date, the tenor or the yield")

    labels: dict[float, str] = {}
    keys = []
    for row, cells in enumerate(table.rows):
        label = cells[tenor_column].strip()
        if tenor_months(label) is None and tenor_label["unit"]:
            label = f"{label} {tenor_label['unit']}"
        if (months := tenor_months(label)) is None:
            raise table.refuse(f"{label!r}: {NOT_A_TENOR}", row, tenor_column)
        keys.append(labels.setdefault(months, label))
    wide = spread(table, keys, yield_column)
    if len(labels) < 2:
        raise table.refuse("a curve needs two tenors or more.")
    return wide


def spread(table: Table, keys: list[str], value_column: int) -> Table:
    """A row for each date, and a column for each of the rows' keys. A row's line is the first that has its date."""
    values = read_numbers(table, [value_column], percent_sign=1)[:, 0]
    rows_by_date: dict[str, dict[str, int]] = {}
    for row, (cells, key) in enumerate(zip(table.rows, keys, strict=True)):
        first = rows_by_date.setdefault(cells[0].strip(), {}).setdefault(key, row)
        if first != row and not np.array_equal(values[first], values[row], equal_nan=True):
            cause = f"{key} on {cells[0]} is also on line {table.lines[first]}, with another value."
            raise table.refuse(f"{cause} Keep one curve in a file.", row)
    labels = list(dict.fromkeys(keys))
    check_size(table.place, len(labels), len(labels) * len(rows_by_date))
    return replace(
        table,
        header=[table.header[0], *labels],
        rows=[
            [day, *(table.rows[rows[label]][value_column] if label in rows else "" for label in labels)]
            for day, rows in rows_by_date.items()
        ],
        lines=[table.lines[min(rows.values())] for rows in rows_by_date.values()],
    )
