"""FRED series, one or several to a file."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from curvehouse.sources.dates import are_month_starts, are_quarter_starts, in_date_order, read_dates
from curvehouse.sources.numbers import read_numbers
from curvehouse.sources.releases import Days, Flags, Floats, Release, Series
from curvehouse.sources.sheet import DATE_LABEL, Sheet, Table
from curvehouse.sources.yields import check_daily, read_quotes
from curvehouse.sources.zeros import blank_zeros, missing_in_rate

URL = "https://fred.stlouisfed.org/graph/fredgraph.csv"
PAR_TENORS = {
    "DGS1MO": 1, "DGS3MO": 3, "DGS6MO": 6, "DGS1": 12, "DGS2": 24, "DGS3": 36,
    "DGS5": 60, "DGS7": 84, "DGS10": 120, "DGS20": 240, "DGS30": 360,
}  # fmt: skip


@dataclass(frozen=True)
class _Definition:
    frequency: Literal["daily", "monthly", "quarterly"]
    unit: str
    is_possible: Callable[[Floats], Flags]


def is_rate(values: Floats) -> Flags:
    return (np.abs(values) < 60) & (np.abs(values - values.round(2)) < 1e-6)


_RATE = "in percent, to two decimals"
_OTHER_SERIES = {
    "DTB3": _Definition("daily", _RATE, is_rate),
    "T10Y2Y": _Definition("daily", _RATE, is_rate),
    "FEDFUNDS": _Definition("monthly", f"a level {_RATE}", lambda x: is_rate(x) & (x >= 0)),
    "GDPC1": _Definition("quarterly", "a level in billions", lambda x: x > 500),
    "UMCSENT": _Definition("monthly", "an index level", lambda x: x > 10),
    "USREC": _Definition("monthly", "0 or 1", lambda x: (x == 0) | (x == 1)),
}
SERIES = (*PAR_TENORS, *_OTHER_SERIES)
PERIOD_MONTHS = {
    name: 1 if definition.frequency == "monthly" else 3
    for name, definition in _OTHER_SERIES.items()
    if definition.frequency != "daily"
}


def _is_header(cells: list[str]) -> bool:
    return any(map(DATE_LABEL.fullmatch, cells)) and any(cell.upper() in SERIES for cell in cells)


def _is_header_without_date_label(cells: list[str]) -> bool:
    """pandas leaves the date column unnamed."""
    are_ids = all(re.fullmatch(r"\w*", cell) for cell in cells)
    return not cells[0] and are_ids and any(cell.upper() in SERIES for cell in cells)


def _check_frequency(table: Table, column: int, frequency: str, dates: Days) -> None:
    """FRED serves any series at a lower frequency too, as averages dated on the period's first day."""
    if frequency == "daily":
        check_daily(table, column, dates)
        return
    is_monthly = frequency == "monthly"
    if not (are_month_starts(dates) if is_monthly else are_quarter_starts(dates)):
        cause = f"FRED dates this series on the 1st of the {'month' if is_monthly else 'quarter'}"
        raise table.refuse(f"{cause}, and this file does not. Download it again.", column=column)
    are_years = bool((dates.astype("datetime64[Y]") == dates).all())
    if len(np.unique(dates)) > 1 and (are_years or (is_monthly and are_quarter_starts(dates))):
        cause = f"this series is {frequency}, and these rows are {'yearly' if are_years else 'quarterly'} averages."
        raise table.refuse(f"{cause} Download it at its own frequency.", column=column)


def _missing_zeros(name: str, dates: Days, values: Floats) -> Flags:
    definition = _OTHER_SERIES[name]
    if name == "USREC":
        return np.zeros(len(values), dtype=bool)
    if not definition.is_possible(np.zeros(1)).all():
        return np.equal(values, 0)
    return missing_in_rate(dates, values, is_us_daily=definition.frequency == "daily")


def _other_series(table: Table, names: dict[int, str], *, has_yields: bool) -> Series:
    is_daily = has_yields or any(_OTHER_SERIES[name].frequency == "daily" for name in names.values())
    dates = read_dates(table, "days" if is_daily else "month_starts")
    values = read_numbers(table, list(names), percent_sign=1)
    if np.isnan(values).all():
        raise table.refuse("the table holds no values. Download the file again.")
    for (column, name), own in zip(names.items(), values.T, strict=True):
        definition = _OTHER_SERIES[name]
        is_impossible = np.isfinite(own) & (own != 0) & ~definition.is_possible(own)
        if is_impossible.any():
            cause = f"{name} must be {definition.unit}. Download it in its own units."
            raise table.refuse(cause, int(is_impossible.argmax()), column)
    dates, values = in_date_order(table, dates, values)
    is_missing = [_missing_zeros(name, dates, own) for name, own in zip(names.values(), values.T, strict=True)]
    values = blank_zeros(table, dates, values, np.column_stack(is_missing))
    for (column, name), own in zip(names.items(), values.T, strict=True):
        _check_frequency(table, column, _OTHER_SERIES[name].frequency, dates[np.isfinite(own)])
    return Series(pd.DataFrame(values, index=dates, columns=list(names.values())))


def read(sheet: Sheet) -> list[Release]:
    if (table := sheet.table(_is_header) or sheet.table(_is_header_without_date_label)) is None:
        return []
    names = {column: name.upper() for column, name in enumerate(table.header) if column and name.upper() in SERIES}
    if not names:
        raise table.refuse("the table holds no values, or no dates. Download the file again.")
    for column, name in names.items():
        if list(names.values()).count(name) > 1:
            raise table.refuse("this series has two columns. Remove one of them.", column=column)
    taken = [column for column, name in enumerate(table.header) if name.casefold() in sheet.taken]
    table.note_skipped([*names, *taken], "not among the FRED series that curvehouse uses")
    tenors = {column: float(PAR_TENORS[name]) for column, name in names.items() if name in PAR_TENORS}
    others = {column: name for column, name in names.items() if column not in tenors}
    releases: list[Release] = []
    if tenors:
        releases.append(read_quotes(table, tenors, "treasury", "par", is_daily=True))
    if others:
        releases.append(_other_series(table, others, has_yields=bool(tenors)))
    return releases
