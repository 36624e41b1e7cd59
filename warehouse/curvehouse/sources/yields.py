"""What every table of yields shares: tenor labels, and checks on units and dates."""

import re
from typing import Literal

import numpy as np

from curvehouse.sources.dates import are_month_starts, are_quarter_starts, in_date_order, month_ends, read_dates
from curvehouse.sources.numbers import read_numbers
from curvehouse.sources.releases import Days, Floats, Quotes
from curvehouse.sources.sheet import Table
from curvehouse.sources.zeros import blank_zeros, missing_in_curve

MAX_MATURITY_MONTHS = 1200
NOT_A_TENOR = (
    "this is not a tenor with a unit, and months cannot be told from years without one. "
    "Label it like 3M or 10Y, or remove it."
)
_RANGE_PCT = (-10, 60)
_TENOR = re.compile(r"(\d+(?:[.,]\d+)?)[ _-]*(w|wk|week|m|mo|mth|month|y|yr|year)s?", re.ASCII)
_MONTHS_IN = {"w": 12 / 52, "m": 1.0, "y": 12.0}


def tenor_months(label: str) -> float | None:
    """The months in a label such as 3M, 1.5 Month or 10 YR."""
    match = _TENOR.fullmatch(label.strip().casefold())
    return float(match[1].replace(",", ".")) * _MONTHS_IN[match[2][0]] if match else None


def _check_units(table: Table, columns: list[int], tenors: Floats, pct: Floats, units: str) -> None:
    is_impossible = (pct < _RANGE_PCT[0]) | (pct > _RANGE_PCT[1])
    if is_impossible.any():
        row, at = np.argwhere(is_impossible)[0]
        cause = f"read as {units}, {table.rows[row][columns[at]]!r} is a yield of {pct[row, at]:g}%."
        raise table.refuse(f"{cause} Check the units, and leave missing values blank.", row, columns[at])
    # Real yields this small are quoted to whole basis points, or sit beside larger ones.
    is_fine = np.abs(pct * 100 - np.round(pct * 100)) > 1e-6
    if np.nanmax(np.abs(pct)) < 0.2 and is_fine.any() and units == "percent":
        raise table.refuse("every yield is below 0.2, so these look like decimals and not percent. Check the units.")
    # A decimal among percentages is a hundredth of its neighbours, above and below or to both sides.
    for axis in (0, 1):
        padded = np.pad(pct, [(1, 1) if side == axis else (0, 0) for side in (0, 1)], constant_values=np.nan)
        before, after = (np.take(padded, np.arange(pct.shape[axis]) + shift, axis) for shift in (0, 2))
        lowest, highest = np.fmin(before, after), np.fmax(before, after)
        is_odd = is_fine & (lowest > 0.75) & (pct * 100 > 0.75 * lowest) & (pct * 100 < 1.33 * highest)
        is_odd &= (pct < 0.05 * lowest) & (np.isfinite(before + after) | (axis == 0) | (tenors >= 12))
        if is_odd.any():
            row, at = np.argwhere(is_odd)[0]
            cause = f"{table.rows[row][columns[at]]!r} is a hundredth of its neighbours: percent and decimals"
            raise table.refuse(f"{cause} are mixed. Use one unit.", row, columns[at])


def check_daily(table: Table, column: int, quoted_dates: Days) -> None:
    """Refuse a weekly, monthly or quarterly column, which FRED and the Fed serve as averages."""
    steps = np.diff(np.unique(quoted_dates)).astype(int)
    if len(steps) and steps.min() > 5:
        cause = "the values are not daily, so they are probably averages and not closing yields."
        raise table.refuse(f"{cause} Download the daily series.", column=column)


def _dated_at_month_ends(table: Table, month_starts: Days, is_month_end: bool) -> Days:
    if len(month_starts) > 1 and are_quarter_starts(month_starts):
        raise table.refuse(
            "every row is dated the 1st of a quarter, as quarterly and yearly averages usually are. "
            "If these are closing yields, date each on the day of its close."
        )
    if not is_month_end:
        raise table.refuse(
            "every row is dated the 1st, as monthly averages usually are, and averages flatter any forecast. "
            "If these are month-end yields, date them so, or load them as your own curve with --month-end."
        )
    return month_ends(month_starts)


def read_quotes(
    table: Table,
    tenors: dict[int, float],
    source: str,
    kind: Literal["par", "zero"],
    *,
    units: Literal["percent", "decimal"] = "percent",
    is_daily: bool = False,
    is_month_end: bool = False,
) -> Quotes:
    """Read the columns in ``tenors`` (position: months).

    ``is_daily`` demands a row for each US market day. ``is_month_end`` vouches for rows dated the 1st.
    """
    columns = sorted(tenors, key=tenors.__getitem__)
    months = np.array([tenors[column] for column in columns])
    is_misplaced = (np.diff(months, prepend=0) <= 0) | (months > MAX_MATURITY_MONTHS)
    if is_misplaced.any():
        cause = f"each tenor must appear once and lie between 0 and {MAX_MATURITY_MONTHS} months. Correct the header."
        raise table.refuse(cause, column=columns[is_misplaced.argmax()])
    dates = read_dates(table, "days" if is_daily else "month_starts" if is_month_end else "any")
    scale = 100.0 if units == "decimal" else 1.0
    pct = read_numbers(table, columns, percent_sign=1 / scale) * scale
    if np.isnan(pct).all():
        raise table.refuse("the table holds no yields. Download the file again.")
    _check_units(table, columns, months, pct, units)
    if is_daily:
        for column, quotes in zip(columns, pct.T, strict=True):
            check_daily(table, column, dates[np.isfinite(quotes)])
    elif are_month_starts(dates) and (len(dates) > 1 or is_month_end):
        dates = _dated_at_month_ends(table, dates, is_month_end)
    dates, pct = in_date_order(table, dates, pct)
    pct = blank_zeros(table, dates, pct, missing_in_curve(dates, months, pct, is_us_daily=is_daily))
    return Quotes(source, kind, dates, months, pct)
