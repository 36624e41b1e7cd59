"""Is a day's curve whole, and is it plausible?

Yields move far, but together: the funds rate can fall a point in a week, while one tenor hardly ever leaves both
of its neighbours behind. So each day is compared with the last trusted day in two ways. A tenor's *move* is its
change since then. Its *kink* is how far that move lies outside the moves of its two nearest tenors. Each is allowed a
fixed part for noise, a part that grows with the level of rates, and a multiple of its recent size, which grows with
the square root of the time between the two days.

Only earlier days are read, and a doubted day teaches nothing: a wrong value that is repeated stays wrong, and the
true value that follows a wrong one passes. Everything is in percent. docs/closes.md has the measured sensitivity.
"""

from enum import IntEnum
from math import isnan, log, sqrt
from typing import NamedTuple

import numpy as np

from curvehouse_models.arrays import Bools, Floats, Ints, compiled


class Fault(IntEnum):
    NONE = 0
    MISSING = 1
    IMPLAUSIBLE = 2
    STRAY = 3


class Allowance(NamedTuple):
    fixed_pct: float
    of_level: float
    of_recent_size: float
    of_curve_move: float


# Set a little above the widest true values in US, UK, German, euro-area and Japanese history. Bills jump alone at
# debt ceilings and year ends, and the two ends of a curve have neighbours on one side only.
_SHORTEST_BILL_KINK = Allowance(0.45, 0.03, 5.5, 1.2)
_BILL_KINK = Allowance(0.4, 0.03, 3.4, 0.4)
_END_KINK = Allowance(0.32, 0.095, 1.0, 0.2)
_INNER_KINK = Allowance(0.25, 0.028, 3.4, 0.0)
_BILL_MOVE = Allowance(1.0, 0.4, 8.0, 0.0)
_BOND_MOVE = Allowance(0.15, 0.1, 8.0, 0.0)
_BILL_MONTHS = 12

# Recent sizes are root mean squares for one weekday, mostly over the last twenty trusted days.
_MEMORY_DAYS = 20
_FIRST_KINK_PCT = 0.05
_FIRST_MOVE_PCT = 0.1
_CALMEST_MOVE_PCT = 0.01

_NEAR_ZERO_PCT = 0.25
"""An exact zero from farther away than this is a blank cell that was saved as a number."""
_NEW_TENOR_PCT = 5.0
"""How far a tenor with no past may lie outside its neighbours."""
_WEEK = 5
_STRAY_GAP = 10
"""Weekdays. Japan's market has been shut for six."""
_ALWAYS_ISSUED_MONTHS = 3
"""Fitted curves lose their ends as bonds age, but bills this short are sold every week."""
_LONG_END_MONTHS = 120
_HARMLESS_GAP_PCT = 0.02


class Quotes(NamedTuple):
    """One source's T quoted days and K tenors, both in order."""

    weekdays: Ints
    """(T,) each day, counted in weekdays from any fixed date."""
    tenors: Floats
    """(K,) in months."""
    yield_pct: Floats
    """(T, K), NaN where there is no quote."""
    n_days_covered: Ints
    """(K,) how many of the days the tenor's files reach. After those it is late, and not merely blank."""
    is_market_shut: Bools
    """(T,)"""
    is_accepted: Bools
    """(T,) the user vouches for the day."""


class _Recent(NamedTuple):
    """For each tenor (K,), its mean squared kink and move for one weekday, and how many days they rest on."""

    kink_square: Floats
    move_square: Floats
    n_days: Floats


class _Change(NamedTuple):
    """From the trusted day to a later one, for the N tenors quoted on both."""

    n_weekdays: int
    columns: Ints
    before: Floats
    moves: Floats
    kinks: Floats


# These are written as plain loops, which Numba compiles several times sooner than array expressions.


@compiled
def _outside_neighbours(values: Floats, i: int) -> float:
    """How far a value lies outside the range of its two neighbours, which at an end are the next two."""
    last = len(values) - 1
    if last == 0:
        return 0.0
    before = values[i - 1] if i > 0 else values[min(2, last)]
    after = values[i + 1] if i < last else values[max(last - 2, 0)]
    return float(max(values[i] - max(before, after), min(before, after) - values[i], 0.0))


@compiled
def _change(quotes: Quotes, day: int, trusted: int) -> _Change:
    columns, values, n = np.empty(len(quotes.tenors), np.int64), np.empty((3, len(quotes.tenors))), 0
    before, moves, kinks = values[0], values[1], values[2]
    for tenor in range(len(quotes.tenors)):
        move = quotes.yield_pct[day, tenor] - quotes.yield_pct[trusted, tenor]
        if not isnan(move):
            columns[n], before[n], moves[n] = tenor, quotes.yield_pct[trusted, tenor], move
            n += 1
    for i in range(n):
        kinks[i] = _outside_neighbours(moves[:n], i)
    n_weekdays = max(quotes.weekdays[day] - quotes.weekdays[trusted], 1)
    return _Change(n_weekdays, columns[:n], before[:n], moves[:n], kinks[:n])


@compiled
def _allowed(allowance: Allowance, level: float, recent_size: float, curve_move: float) -> float:
    return (
        allowance.fixed_pct
        + allowance.of_level * abs(level)
        + allowance.of_recent_size * recent_size
        + allowance.of_curve_move * curve_move
    )


@compiled
def _mark_implausible(faults: Ints, tenors: Floats, change: _Change, recent: _Recent) -> None:
    curve_move = 0.0
    for move in change.moves:
        curve_move += abs(move) / len(change.moves)
    for i, tenor in enumerate(change.columns):
        if tenors[tenor] < _BILL_MONTHS:
            for_kink, for_move = _SHORTEST_BILL_KINK if i == 0 else _BILL_KINK, _BILL_MOVE
        elif i == 0 or i == len(change.columns) - 1:
            for_kink, for_move = _END_KINK, _BOND_MOVE
        else:
            for_kink, for_move = _INNER_KINK, _BOND_MOVE
        before = change.before[i]
        recent_kink = sqrt(recent.kink_square[tenor] * change.n_weekdays)
        recent_move = (sqrt(recent.move_square[tenor]) + _CALMEST_MOVE_PCT) * sqrt(change.n_weekdays)
        if (
            change.kinks[i] > _allowed(for_kink, before, recent_kink, curve_move)
            or abs(change.moves[i]) > _allowed(for_move, before, recent_move, curve_move)
            or (before + change.moves[i] == 0 and abs(before) > _NEAR_ZERO_PCT)
        ):
            faults[tenor] = Fault.IMPLAUSIBLE.value


@compiled
def _mark_wild_newcomers(faults: Ints, quotes: Quotes, day: int, trusted: int) -> None:
    """A tenor with no past can only be compared with its neighbours' levels."""
    own = _change(quotes, day, day)
    for i, tenor in enumerate(own.columns):
        is_new = trusted < 0 or isnan(quotes.yield_pct[trusted, tenor])
        if is_new and _outside_neighbours(own.before, i) > _NEW_TENOR_PCT:
            faults[tenor] = Fault.IMPLAUSIBLE.value


@compiled
def _may_end(tenor: int, tenors: Floats, before: Floats, kept: Ints) -> bool:
    """Nothing is invented in its place: it lay at an end, or past ten years and in line with its neighbours."""
    if tenors[tenor] <= _ALWAYS_ISSUED_MONTHS:
        return False
    for i in range(len(kept) - 1):
        left, right = kept[i], kept[i + 1]
        if left < tenor < right:
            share = log(tenors[tenor] / tenors[left]) / log(tenors[right] / tenors[left])
            in_line = before[left] + share * (before[right] - before[left])
            return bool(tenors[tenor] > _LONG_END_MONTHS and abs(before[tenor] - in_line) <= _HARMLESS_GAP_PCT)
    return True


@compiled
def _mark_missing(faults: Ints, quotes: Quotes, day: int, trusted: int, change: _Change) -> None:
    """Publishers do drop tenors, so up to a third may end once their files have shown them blank for a week."""
    before, now = quotes.yield_pct[trusted], quotes.yield_pct[day]
    n_before = 0
    for value in before:
        n_before += not isnan(value)
    needs_all = change.n_weekdays <= _WEEK or 3 * len(change.columns) < 2 * n_before
    for tenor in range(len(now)):
        if isnan(now[tenor]) and not isnan(before[tenor]):
            is_late = quotes.n_days_covered[tenor] <= day
            if needs_all or is_late or not _may_end(tenor, quotes.tenors, before, change.columns):
                faults[tenor] = Fault.MISSING.value


@compiled
def _is_stray(quotes: Quotes, day: int, trusted: int) -> bool:
    """Dated when the market was shut, or weeks after the previous row of a source that was daily."""
    if quotes.is_market_shut[day]:
        return True
    weekdays = quotes.weekdays
    was_daily = trusted >= _WEEK and weekdays[trusted] - weekdays[trusted - _WEEK] <= _STRAY_GAP
    return bool(was_daily and weekdays[day] - weekdays[day - 1] > _STRAY_GAP)


@compiled
def _learn(recent: _Recent, change: _Change) -> None:
    for i, tenor in enumerate(change.columns):
        n_days = min(recent.n_days[tenor] + 1, _MEMORY_DAYS)
        kink, move = change.kinks[i], change.moves[i]
        recent.kink_square[tenor] += (kink * kink / change.n_weekdays - recent.kink_square[tenor]) / n_days
        recent.move_square[tenor] += (move * move / change.n_weekdays - recent.move_square[tenor]) / n_days
        recent.n_days[tenor] = n_days


@compiled
def _walk(quotes: Quotes, recent: _Recent, faults: Ints, compared_with: Ints) -> None:
    trusted = -len(faults)  # negative, and not a literal, for which Numba would compile every helper twice
    for day in range(len(faults)):
        compared_with[day] = max(trusted, -1)
        change = _change(quotes, day, trusted if trusted >= 0 else day)
        is_judged = not quotes.is_accepted[day]
        if is_judged and _is_stray(quotes, day, trusted):
            for tenor in _change(quotes, day, day).columns:
                faults[day, tenor] = Fault.STRAY.value
        elif is_judged:
            _mark_wild_newcomers(faults[day], quotes, day, trusted)
            if trusted >= 0:
                _mark_missing(faults[day], quotes, day, trusted, change)
                _mark_implausible(faults[day], quotes.tenors, change, recent)
        if not faults[day].any():
            if trusted >= 0:
                _learn(recent, change)
            trusted = day


def find_faults(quotes: Quotes) -> tuple[Ints, Ints]:
    """Each quote's ``Fault`` (T, K), and the trusted day that each day was compared with (T,), or -1."""
    n_days, n_tenors = quotes.yield_pct.shape
    faults, compared_with = np.zeros((n_days, n_tenors), np.int8), np.empty(n_days, np.int64)
    recent = _Recent(np.full(n_tenors, _FIRST_KINK_PCT**2), np.full(n_tenors, _FIRST_MOVE_PCT**2), np.ones(n_tenors))
    _walk(quotes, recent, faults, compared_with)
    return faults, compared_with
