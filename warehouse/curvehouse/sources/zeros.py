"""Zeros that mean "no value": FRED's .xls files store holidays so, and spreadsheets fill blanks so.

Rates of exactly zero are real too, so a zero is taken as missing only on evidence: the market was closed, or the
rates around it are too far away. No other value is ever changed.
"""

import numpy as np
import pandas as pd
from pandas.tseries.holiday import GoodFriday, USFederalHolidayCalendar

from curvehouse.sources.releases import Days, Flags, Floats
from curvehouse.sources.sheet import Sheet, Table, listed
from curvehouse.wording import counted

# A rate reaches zero by a step of at most three times its largest nearby, within these bounds in percentage points.
_STEP_MULTIPLE, _STEP_BOUNDS_PCT, _NEARBY_ROWS = 3, (0.1, 0.5), 10
# Beside a real zero, a shorter tenor is below 1%, and a longer one below 1% plus half a point for each year between.
_MAX_BESIDE_PCT, _MAX_SLOPE_PCT_A_YEAR = 1.0, 0.5
_NEAR_ZERO_PCT = 0.25
_MIN_FLAT_MONTHS = 60


def _is_us_market_closed(dates: Days) -> Flags:
    first, last = pd.Timestamp(dates.min()), pd.Timestamp(dates.max())
    holidays = USFederalHolidayCalendar().holidays(first, last).union(pd.DatetimeIndex(GoodFriday.dates(first, last)))
    # A holiday that falls on a Saturday leaves the market open on the Friday, if that ends the year.
    holidays = holidays[~holidays.is_year_end]
    return ~np.is_busday(dates, holidays=holidays.to_numpy().astype("datetime64[D]"))


def _is_out_of_reach(before: Floats, after: Floats) -> bool:
    """Whether a rate with these other values on either side could not have been zero between them."""
    sides = np.concatenate([before[-1:], after[:1]])
    if len(sides) == 0 or sides.min() < 0 < sides.max():
        return False
    steps = np.abs(np.concatenate([np.diff(before[-_NEARBY_ROWS:]), np.diff(after[:_NEARBY_ROWS])]))
    reach = np.clip(_STEP_MULTIPLE * steps.max(), *_STEP_BOUNDS_PCT) if len(steps) else _STEP_BOUNDS_PCT[1]
    return bool(np.abs(sides).min() > reach)


def _sudden_zeros(values: Floats, is_borne_out: Flags) -> Flags:
    """The runs of zeros that are out of the rate's reach, unless ``is_borne_out`` on each of their dates."""
    zeros, others = np.flatnonzero(values == 0), np.flatnonzero(np.abs(values) > 0)
    rates, n_before = values[others], np.searchsorted(others, zeros)
    is_sudden = np.zeros(len(values), dtype=bool)
    positions, starts = np.unique(n_before, return_index=True)
    for position, run in zip(positions, np.split(zeros, starts)[1:], strict=True):
        is_sudden[run] = not is_borne_out[run].all() and _is_out_of_reach(rates[:position], rates[position:])
    return is_sudden


def missing_in_rate(dates: Days, pct: Floats, *, is_us_daily: bool) -> Flags:
    """Which of one rate's values, in date order, are zeros that mean missing."""
    is_missing = _sudden_zeros(pct, is_borne_out=np.zeros(len(pct), dtype=bool))
    if is_us_daily:
        is_missing |= (pct == 0) & _is_us_market_closed(dates)
    return is_missing


def missing_in_curve(dates: Days, months: Floats, pct: Floats, *, is_us_daily: bool) -> Flags:
    """Which yields (dates, maturities), both in order, are zeros that mean missing."""
    is_zero: Flags = pct == 0
    if not is_zero.any():
        return is_zero
    # Each cell's nearest tenors that day with a yield other than zero.
    others = pd.DataFrame(np.where(is_zero, np.nan, pct))
    shorter, longer = others.ffill(axis=1).to_numpy(), others.bfill(axis=1).to_numpy()
    years_to_longer = (pd.DataFrame(np.where(others.isna(), np.nan, months)).bfill(axis=1).to_numpy() - months) / 12
    is_missing = (shorter > _MAX_BESIDE_PCT) | (longer > _MAX_BESIDE_PCT + _MAX_SLOPE_PCT_A_YEAR * years_to_longer)

    is_borne_out = np.fmin(np.abs(shorter), np.abs(longer)) < _NEAR_ZERO_PCT
    for column in np.flatnonzero(is_zero.any(axis=0)):
        is_missing[:, column] |= _sudden_zeros(pct[:, column], is_borne_out[:, column])

    # A row with nothing but zeros goes as a whole. Bills alone have been zero together, but never a whole curve.
    span = np.where(is_zero, months, 0).max(axis=1) - np.where(is_zero, months, np.inf).min(axis=1)
    is_empty_row = others.isna().all(axis=1).to_numpy() & (is_missing.any(axis=1) | (span >= _MIN_FLAT_MONTHS))
    is_missing[is_empty_row] = True
    if is_us_daily:
        is_missing[_is_us_market_closed(dates)] = True
    return np.logical_and(is_zero, is_missing)


def note_zeros(sheet: Sheet, days: list[str]) -> None:
    if days:
        sheet.notes.append(f"{sheet.place}: took {counted(len(days), 'zero')} as missing, on {listed(days)}.")


def blank_zeros(table: Table, dates: Days, values: Floats, is_missing: Flags) -> Floats:
    """The values (dates, columns) without the zeros that mean missing, of which the user is told."""
    if not is_missing.any():
        return values
    values = np.where(is_missing, np.nan, values)
    if np.isnan(values).all():
        raise table.refuse("the table holds only zeros, which stand for missing values. Save the file again.")
    table.note(f"took {counted(int(is_missing.sum()), 'zero')} as missing, on {listed(dates[is_missing.any(axis=1)])}.")
    return values
