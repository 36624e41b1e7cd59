"""One day's curve, and what its targets would be, in either basis, if its key yields moved."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

import numpy as np

from curvehouse_models.arrays import Floats, Ints
from curvehouse_models.curves.par import log_prices, par_yields, payment_months
from curvehouse_models.curves.targets import maturities_of, with_spreads

BASES = ("par", "zero")
PAR_SCALE_MONTHS = 60


def share_left(day: date, last_market_day: date) -> float:
    """The share of a month's weekdays that follow a day which is not its close. At least one always does."""
    end = np.datetime64(last_market_day) + 1
    n_left = max(int(np.busday_count(np.datetime64(day) + 1, end)), 1)
    return min(n_left / int(np.busday_count(day.replace(day=1), end)), 1.0)


@dataclass(frozen=True)
class Close:
    day: date
    share_left: float
    """Of its month. It is 0 for the day that closes the month, and for no other."""
    zero_pct: Floats
    """The whole zero curve: position n - 1 is the yield at n months, or NaN beyond the quotes."""
    coupons_per_year: int = 2
    par_quotes: Mapping[int, float] = field(default_factory=dict)
    """By maturity in months, where the publisher quotes par yields."""

    @cached_property
    def log_prices(self) -> Floats:
        """Of 1 paid in 0, 1, 2... months, extended past both ends of the quotes."""
        return log_prices(self.zero_pct)

    def forward_curve(self, months_ahead: Floats, maturities: Ints) -> Floats:
        """The zero yields (H, maturities) implied for any times ahead (H,). Forward rates are flat within a month."""
        grid, starts = np.arange(len(self.log_prices)), months_ahead[:, None]
        at_start, at_end = (np.interp(at, grid, self.log_prices) for at in (starts, starts + maturities))
        return np.asarray(1200 * (at_start - at_end) / maturities)


@dataclass(frozen=True)
class Pricer:
    """Turns changes in a close's key zero yields into targets. Results are in percent, with K targets last."""

    close: Close
    targets: tuple[str, ...]
    """The N key yields by maturity, and then the slopes and butterflies."""

    @cached_property
    def maturities(self) -> list[int]:
        return list(maturities_of(self.targets).values())

    @cached_property
    def _payments(self) -> Ints:
        return payment_months(self.maturities, self.close.coupons_per_year)

    def curve_changes(self, key_changes: Floats, maturities: Ints) -> Floats:
        """Spread changes (..., N) over any maturities: linear between the key ones, and flat beyond."""
        position = np.interp(maturities, self.maturities, np.arange(len(self.maturities)))
        shorter, longer = np.floor(position).astype(int), np.ceil(position).astype(int)
        share = position - shorter
        return np.asarray(key_changes[..., shorter] * (1 - share) + key_changes[..., longer] * share)

    def _par(self, zero_pct: Floats) -> Floats:
        return par_yields(zero_pct, self.maturities, self.close.coupons_per_year)

    def _as_quoted(self, zero_pct: Floats) -> Floats:
        """Par targets that start from the publisher's own figures, which a bootstrap returns only to rounding."""
        today = self._par(self._today)
        quoted = [self.close.par_quotes.get(months, own) for months, own in zip(self.maturities, today, strict=True)]
        return with_spreads(self.targets, np.array(quoted) + (self._par(zero_pct) - today))

    @cached_property
    def _today(self) -> Floats:
        return np.asarray(-1200 * self.close.log_prices[self._payments] / self._payments)

    def moved(self, key_changes: Floats, basis: str) -> Floats:
        """The targets (..., K) after changes (..., N) in the key zero yields."""
        if basis == "zero":
            return with_spreads(self.targets, self.close.zero_pct[np.subtract(self.maturities, 1)] + key_changes)
        return self._as_quoted(self._today + self.curve_changes(key_changes, self._payments))

    def latest(self, basis: str) -> Floats:
        return self.moved(np.zeros(len(self.maturities)), basis)

    def forwards(self, months_ahead: Floats, basis: str) -> Floats:
        """The targets (H, K) that the whole forward curve implies."""
        if basis == "zero":
            return with_spreads(self.targets, self.close.forward_curve(months_ahead, np.array(self.maturities)))
        return self._as_quoted(self.close.forward_curve(months_ahead, self._payments))

    def par_scale(self, month_ends: Floats) -> Floats:
        """How far each par target (K,) moved for a unit move in its zero twin, over whole curves (T, maturities)."""
        zeros = month_ends[:, np.subtract(self.maturities, 1)]
        pars = self._par(-1200 * log_prices(month_ends)[:, self._payments] / self._payments)
        zero_moves, par_moves = (np.diff(with_spreads(self.targets, own), axis=0) for own in (zeros, pars))
        is_known = np.isfinite(zero_moves)
        zero_size, par_size = (np.abs(moves).sum(axis=0, where=is_known) for moves in (zero_moves, par_moves))
        return np.asarray(np.divide(par_size, zero_size, out=np.ones(len(self.targets)), where=zero_size > 0))
