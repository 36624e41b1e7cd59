"""The range of outcomes around any forecast, from its own past errors.

An error's scale is the volatility expected over its horizon, which starts at the recent level and reverts to the
long-run one, widened where the forecast is of a large move. Past errors, each divided by the scale at its origin,
say how large a typical error is on that scale. Before a forecaster's first forecast, the errors of no change stand
in, so that the whole history counts. Errors are given the shape of Student's t, since a record of a few cycles
cannot fix the tails. Below the lower bound, a yield's range is compressed, but never cut off.

Every row depends only on the rows up to it, and every column only on itself. Everything is in percent a year.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from curvehouse_models.arrays import Floats
from curvehouse_models.evaluation.error_shape import slowed_below_bound, typical_errors_at
from curvehouse_models.walk_forward import MIN_REALISED_ERRORS

VERSION = 3
COVERAGES = (0.5, 0.8, 0.95)

RECENT_HALF_LIFE_MONTHS = 6
_LONG_HALF_LIFE_MONTHS = 120
_MONTHLY_PERSISTENCE = 0.95
_MIN_VOLATILITY_PCT = 0.001
PRIOR_SIZE = 0.8
"""A random walk's mean absolute error, in standard deviations."""
_PRIOR_OUTCOMES = 5
"""What that prior is worth, in outcomes that do not overlap."""
_MAX_SIZE = 10.0
"""The first move of a pegged rate is vast on its own scale, and would otherwise widen its bands for decades."""


@dataclass(frozen=True)
class Ranges:
    """The distribution of outcomes less forecasts. The arrays share one shape, (H, T, K) from ``ranges``."""

    typical_error: Floats
    """The expected absolute error, before the bound has any effect."""
    room: Floats
    """How far the forecast lies above the lower bound; infinite for a target that has none."""

    def quantile(self, probability: float | Floats) -> Floats:
        """The outcome less the forecast at ``probability``, which broadcasts against the arrays. The median is 0."""
        return slowed_below_bound(typical_errors_at(probability) * self.typical_error, self.room)

    def distances(self, coverage: float) -> tuple[Floats, Floats]:
        """How far the central band with this coverage reaches below the forecast, and how far above."""
        return -self.quantile((1 - coverage) / 2), self.quantile((1 + coverage) / 2)


def lower_bounds(lowest_pct: Floats, is_yield: Sequence[bool]) -> Floats:
    """Bounds (T, K) from each month's lowest yield on the whole curve (T,): zero, or the lowest yet if lower.

    Slopes and butterflies have no bound.
    """
    return np.where(is_yield, np.fmin.accumulate(np.fmin(lowest_pct, 0))[:, None], -np.inf)


def share_of_recent_variance(horizon: int) -> float:
    """Its weight in the variance expected over a horizon. The long-run variance has the rest."""
    return float(np.mean(_MONTHLY_PERSISTENCE ** np.arange(horizon)))


def ranges(values: Floats, forecasts: Floats, horizons: Sequence[int], *, bounds: Floats) -> Ranges:
    """The range around each row's forecast; NaN where there is no value, or too few errors have been realised.

    ``values`` and ``bounds`` (T, K) are on consecutive months. ``forecasts`` (H, T, K) are levels for ``horizons``
    months after each row, NaN where there is none.
    """
    squares = np.diff(values, axis=0, prepend=np.nan) ** 2
    recent, long_run = _smooth(squares, RECENT_HALF_LIFE_MONTHS), _smooth(squares, _LONG_HALF_LIFE_MONTHS)
    centres = np.where(np.isfinite(forecasts), forecasts, values)
    typical = np.empty_like(centres)
    for i, horizon in enumerate(horizons):
        share = share_of_recent_variance(horizon)
        variance = np.maximum(share * recent + (1 - share) * long_run, _MIN_VOLATILITY_PCT**2)
        scale = np.sqrt(horizon * variance + (centres[i] - values) ** 2)
        # Each size sits in the row of the month in which its outcome became known.
        sizes = np.full_like(values, np.nan)
        sizes[horizon:] = np.abs(values[horizon:] - centres[i, :-horizon]) / scale[:-horizon]
        count = np.cumsum(np.isfinite(sizes), axis=0)
        trust = count / (count + _PRIOR_OUTCOMES * horizon)
        size = trust * _smooth(np.minimum(sizes, _MAX_SIZE), _LONG_HALF_LIFE_MONTHS) + (1 - trust) * PRIOR_SIZE
        typical[i] = np.where((count >= MIN_REALISED_ERRORS) & np.isfinite(values), size * scale, np.nan)
    return Ranges(typical_error=typical, room=np.maximum(centres - bounds, 0))


def _smooth(values: Floats, half_life_months: int) -> Floats:
    return np.asarray(pd.DataFrame(values).ewm(halflife=half_life_months).mean(), dtype=float)
