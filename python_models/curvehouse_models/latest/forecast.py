"""The anchored forecast and its ranges from any day's close, for every month end from this one to 24 months on.

The model is monthly, and a day lies between two month ends. So the day is put in the place of each in turn: of the
last one, and of the coming one. The two forecasts are weighted by how near the day is to each, and read off at the
time that is left to each target. The forecast therefore leaves one month end's without a jump, and arrives at the next.

Its ranges are the last month end's, widened or narrowed by how far each target has moved since.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from curvehouse_models.arrays import Floats, Ints
from curvehouse_models.curves.history import HORIZONS, WholeHistory
from curvehouse_models.curves.targets import maturities_of, parse_target
from curvehouse_models.evaluation.ranges import (
    PRIOR_SIZE,
    RECENT_HALF_LIFE_MONTHS,
    Ranges,
    lower_bounds,
    share_of_recent_variance,
)
from curvehouse_models.forecasters import anchored
from curvehouse_models.latest.close import Close, Pricer
from curvehouse_models.macro.activity import activity
from curvehouse_models.walk_forward import NoForecast, month_of

VERSION = 2

# A new month's weight in the recent variance, and the share of that which each horizon keeps.
_WEIGHT_OF_NEW_MONTH = 1 - 0.5 ** (1 / RECENT_HALF_LIFE_MONTHS)
_SHARES_KEPT = np.array([share_of_recent_variance(horizon) for horizon in HORIZONS])


@dataclass(frozen=True)
class Past:
    """What was known at the last month end on or before a close."""

    month: int
    history: WholeHistory
    typical_error: Floats
    """(``HORIZONS``, the history's targets): that of its forecasts, NaN where too few errors had been realised."""
    recent_curves: Floats
    """(months, maturities): whole zero curves, that month end's last."""


@dataclass(frozen=True)
class Latest:
    """Arrays have a row for each of H target months, and a column for each of N key yields or K targets."""

    pricer: Pricer
    months_ahead: Floats
    """(H,): the time to each month end. The first is this month's, unless the close is that month end itself."""
    key_drivers: dict[str, Floats]
    """(H, N) by ``anchored.DRIVERS``: the parts of the forecast change in the key zero yields."""
    zero_ranges: Ranges
    """(H, K), NaN where too few errors have been realised."""
    par_scale: Floats
    """(K,): a par target's errors as a share of its zero twin's."""

    @cached_property
    def key_changes(self) -> Floats:
        """(H, N)"""
        return np.asarray(np.cumsum(list(self.key_drivers.values()), axis=0)[-1])

    @property
    def target_months(self) -> Ints:
        """(H,), counted from 1970-01."""
        return np.asarray(month_of(self.pricer.close.day) + self.months_ahead.astype(int))

    def forecasts(self, basis: str) -> Floats:
        return self.pricer.moved(self.key_changes, basis)

    def forwards(self, basis: str) -> Floats:
        return self.pricer.forwards(self.months_ahead, basis)

    def ranges(self, basis: str) -> Ranges:
        scale = self.par_scale if basis == "par" else 1.0
        return Ranges(self.zero_ranges.typical_error * scale, self.zero_ranges.room * scale)

    def drivers(self, basis: str) -> dict[str, Floats]:
        """(H, K) each. They add up to the forecast less the latest value, and ``priced_in`` is the forward's part."""
        latest = self.pricer.latest(basis)
        running = self.pricer.moved(np.cumsum(list(self.key_drivers.values()), axis=0), basis) - latest
        running[anchored.DRIVERS.index("priced_in")] = self.forwards(basis) - latest
        return dict(zip(self.key_drivers, np.diff(running, axis=0, prepend=0), strict=True))


def _at(months_ahead: Floats, by_horizon: Floats) -> Floats:
    """Read values (``HORIZONS``, ...) at any times: on lines from zero through each, and on past the last."""
    values = np.concatenate([np.zeros_like(by_horizon[:1]), by_horizon])
    later = np.minimum(np.ceil(months_ahead).astype(int), len(HORIZONS))
    back = (later - months_ahead)[:, None]
    return np.asarray(np.where(back == 0, values[later], values[later] * (1 - back) + values[later - 1] * back))


def _quoted(targets: tuple[str, ...], close: Close) -> tuple[str, ...]:
    kept = tuple(t for t in targets if np.isfinite(close.zero_pct[np.subtract(parse_target(t).maturities, 1)]).all())
    if not kept:
        raise NoForecast("the close quotes no target that has enough history")
    return kept


def _extended(values: Floats, n_rows: int, axis: int = 0) -> Floats:
    """With this many more rows of NaN."""
    widths = [(0, n_rows if own == axis else 0) for own in range(values.ndim)]
    return np.pad(values, widths, constant_values=np.nan)


def _drivers(pricer: Pricer, past: Past, month: int, releases: Floats | None, lowest_pct: float) -> Floats:
    """(drivers, ``HORIZONS``, key yields), with the close in the place of the end of ``month``."""
    columns = [past.history.targets.index(name) for name in maturities_of(pricer.targets)]
    yields = _extended(past.history.values[:, columns], month - past.month)
    forwards = _extended(past.history.forwards[..., columns], month - past.month, axis=1)
    if pricer.close.share_left:
        yields[-1] = pricer.latest("zero")[: len(columns)]
        forwards[:, -1] = pricer.forwards(np.array(HORIZONS, dtype=float), "zero")[:, : len(columns)]
    signal = None if releases is None else activity(releases)
    fitted = anchored.forecast(yields, forwards, HORIZONS, lowest_pct=lowest_pct, activity=signal)
    return np.stack(list(fitted.drivers.values()))


def _variances(pricer: Pricer, past: Past) -> Floats:
    """Squared typical errors (``HORIZONS``, targets). They stay as they were if a move is as large as expected."""
    columns = [past.history.targets.index(name) for name in pricer.targets]
    typical, close = past.typical_error[:, columns], pricer.close
    if not close.share_left:
        return np.asarray(typical**2)
    months_since = month_of(close.day) - past.month - close.share_left
    deviations = (pricer.latest("zero") - past.history.values[-1, columns]) * PRIOR_SIZE / typical[0]
    surprise = deviations**2 / max(months_since, 1) - min(months_since, 1)
    return np.asarray(typical**2 * (1 + _WEIGHT_OF_NEW_MONTH * np.outer(_SHARES_KEPT, surprise)))


def forecast_from(close: Close, past: Past, releases: Floats | None = None) -> Latest:
    """``releases`` are one vintage's levels for ``activity``, up to the last month that had ended by the close."""
    pricer, month = Pricer(close, _quoted(past.history.targets, close)), month_of(close.day)
    lowest = float(min(np.nanmin(past.history.lowest_pct), np.nanmin(close.zero_pct)))
    if close.share_left:
        as_last = _drivers(pricer, past, month - 1, releases, lowest)
        as_next = _drivers(pricer, past, month, None if releases is None else _extended(releases, 1), lowest)
        drivers = close.share_left * as_last + (1 - close.share_left) * as_next
        months_ahead = close.share_left + np.arange(len(HORIZONS) + 1.0)
    else:
        drivers, months_ahead = _drivers(pricer, past, month, releases, lowest), np.array(HORIZONS, dtype=float)

    key_drivers = {name: _at(months_ahead, own) for name, own in zip(anchored.DRIVERS, drivers, strict=True)}
    forecasts = pricer.moved(np.sum(list(key_drivers.values()), axis=0), "zero")
    bounds = lower_bounds(np.array([lowest]), [parse_target(name).kind == "yield" for name in pricer.targets])
    zero_ranges = Ranges(np.sqrt(_at(months_ahead, _variances(pricer, past))), room=np.maximum(forecasts - bounds, 0))
    return Latest(pricer, months_ahead, key_drivers, zero_ranges, pricer.par_scale(past.recent_curves))
