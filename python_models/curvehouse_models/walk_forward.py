"""Months, windows, realised labels, vintages and seeds, as every study counts them.

A month is an integer, counted from 1970-01, and stands for its last trading day. A forecast made at origin
M may use market data to M, the newest macro vintage up to M - 1, and labels realised by M.
"""

import hashlib
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache

import numpy as np

from curvehouse_models.arrays import Floats

MIN_TRAINING_ROWS = 24
MIN_REALISED_ERRORS = 24
MAX_VINTAGE_AGE_MONTHS = 12


class NoForecast(Exception):
    """What is known at this origin supports no forecast. The message is stored as the reason."""


def month_index(label: str) -> int:
    return int(np.datetime64(label, "M").astype(np.int64))


def month_label(month: int) -> str:
    return str(np.datetime64(int(month), "M"))


def month_of(day: date) -> int:
    return 12 * (day.year - 1970) + day.month - 1


@cache
def month_end(month: int) -> date:
    """The month's last calendar day."""
    year, month_before = divmod(month + 1, 12)
    return date(1970 + year, month_before + 1, 1) - timedelta(days=1)


@dataclass(frozen=True)
class Window:
    """The origin and the months before it: at most ``months`` (None: all), and at least ``minimum``."""

    months: int | None
    minimum: int

    def rows(self, first_month: int, origin: int) -> slice:
        """The window's rows in an array that has one row a month from ``first_month``."""
        stop = max(origin - first_month + 1, 0)
        return slice(0 if self.months is None else max(stop - self.months, 0), stop)


@dataclass(frozen=True)
class Panel:
    """Named series by month: ``values`` (T, series, columns), with row 0 at ``first_month``."""

    first_month: int
    names: tuple[str, ...]
    values: Floats

    def between(self, first: int, last: int) -> Floats:
        """The rows of these months, NaN where the panel has none."""
        out = np.full((last - first + 1, *self.values.shape[1:]), np.nan)
        start = max(first, self.first_month)
        rows = self.values[start - self.first_month : max(last + 1 - self.first_month, 0)]
        out[start - first : start - first + len(rows)] = rows
        return out


def realised(labels: Floats, horizon: int) -> Floats:
    """Blank the labels, in rows that end at the origin, whose outcome lies after it."""
    known = labels.copy()
    known[max(len(known) - horizon, 0) :] = np.nan
    return known


def known_vintage(vintages: Sequence[int], origin: int) -> int | None:
    """The newest of the sorted ``vintages`` published by the end of ``origin``, unless it is too old."""
    position = bisect_left(vintages, origin)
    if position == 0 or origin - vintages[position - 1] > MAX_VINTAGE_AGE_MONTHS:
        return None
    return vintages[position - 1]


def training_set(x: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
    """Split rows (T, P) and labels (T, ...) into complete training rows, their labels and the origin's row."""
    complete = np.isfinite(x).all(axis=1) & np.isfinite(y.reshape(len(y), -1)).all(axis=1)
    if complete.sum() < MIN_TRAINING_ROWS:
        raise NoForecast(f"fewer than {MIN_TRAINING_ROWS} complete training months")
    return x[complete], y[complete], x[-1]


def digest(*parts: object) -> int:
    """A stable 63-bit hash, for fingerprints and seeds. Each part is an array, or has a ``repr`` that is whole."""
    hasher = hashlib.sha256()
    for part in parts:
        if isinstance(part, np.ndarray):
            canonical = np.where(np.isnan(part), np.nan, part) if part.dtype.kind == "f" else part
            hasher.update(repr(part.shape).encode() + canonical.tobytes())
        else:
            hasher.update(repr(part).encode() + b"\0")
    return int.from_bytes(hasher.digest()[:8]) >> 1
