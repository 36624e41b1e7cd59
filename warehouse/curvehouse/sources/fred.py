"""FRED series, one or several to a file."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from curvehouse.sources.dates import are_month_starts, in_date_order, read_dates
from curvehouse.sources.numbers import read_numbers
from curvehouse.sources.releases import Floats, Release, Series
from curvehouse.sources.sheet import DATE_LABEL, Sheet, Table
from curvehouse.sources.yields import check_daily, read_quotes

PAR_TENORS = {
    "DGS1MO": 1, "DGS3MO": 3, "DGS6MO": 6, "DGS1": 12, "DGS2": 24, "DGS3": 36,
    "DGS5": 60, "DGS7": 84, "DGS10": 120, "DGS20": 240, "DGS30": 360,
}  # fmt: skip
_DAILY = ("DTB3", "T10Y2Y")
_RATE = "in percent, to two decimals", lambda x: (np.abs(x) < 60) & (np.abs(x - x.round(2)) < 1e-6)
_POSSIBLE: dict[str, tuple[str, Callable[[Floats], Any]]] = {
    "DTB3": _RATE,
    "T10Y2Y": _RATE,
    "FEDFUNDS": _RATE,
    "GDPC1": ("a level in billions", lambda x: x > 500),
    "UMCSENT": ("an index level", lambda x: x > 10),
    "USREC": ("0 or 1", lambda x: (x == 0) | (x == 1)),
}
SERIES = (*PAR_TENORS, *_POSSIBLE)


def _is_header(cells: list[str]) -> bool:
    return any(map(DATE_LABEL.fullmatch, cells)) and any(cell.upper() in SERIES for cell in cells)


def _other_series(table: Table, names: dict[int, str]) -> Series:
    is_daily = any(name in (*PAR_TENORS, *_DAILY) for name in map(str.upper, table.header))
    dates = read_dates(table, "days" if is_daily else "month_starts")
    if is_daily:
        check_daily(table, dates)
    elif not are_month_starts(dates):
        raise table.refuse("FRED dates this series on the 1st of the month, and this file does not. Download it again.")
    values = read_numbers(table, list(names), percent_sign=1)
    for (column, name), own in zip(names.items(), values.T, strict=True):
        expected, is_possible = _POSSIBLE[name]
        for row in np.flatnonzero(np.isfinite(own) & ~is_possible(own))[:1]:
            raise table.refuse(f"{name} must be {expected}. Download it in its own units.", int(row), column)
    dates, values = in_date_order(table, dates, values)
    if np.isnan(values).all():
        raise table.refuse("the table holds no values. Download the file again.")
    return Series(pd.DataFrame(values, index=dates, columns=list(names.values())))


def read(sheet: Sheet) -> list[Release]:
    if (table := sheet.table(_is_header)) is None:
        return []
    names = {column: name.upper() for column, name in enumerate(table.header) if column}
    for column, name in names.items():
        if name not in SERIES or list(names.values()).count(name) > 1:
            raise table.refuse(f"each column must be a different one of {', '.join(SERIES)}.", column=column)
    tenors = {column: float(PAR_TENORS[name]) for column, name in names.items() if name in PAR_TENORS}
    others = {column: name for column, name in names.items() if column not in tenors}
    releases: list[Release] = [read_quotes(table, tenors, "treasury", "par", is_daily=True)] if tenors else []
    return [*releases, _other_series(table, others)] if others else releases
