"""One forecast from several, weighted by the errors realised so far.

Estimated weights usually lose to equal ones, so these start equal and move slowly. The record of each
maturity and horizon tilts them toward the members with smaller errors, and scales their sum down where the
blend has overstated the changes that followed. What is left over is the random walk's weight.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from curvehouse_models.arrays import Floats
from curvehouse_models.curves.targets import maturities_of, with_spreads
from curvehouse_models.evaluation.outcomes import Outcomes
from curvehouse_models.walk_forward import MIN_REALISED_ERRORS, NoForecast

COMBINED = "combined"


class Combined(NamedTuple):
    values_pct: Floats
    """(K,), NaN for a target that no member forecasts."""
    weights: Floats
    """(yields, M)"""
    contributions_pct: Floats
    """(M, K): each member's part of the forecast change."""


@dataclass(frozen=True)
class Combination:
    version: int = 1
    prior_months: float = 60.0
    """At one month ahead, the record counts for half after this many errors."""
    tilt_power: float = 4.0

    def weights(self, predicted: Floats, actual: Floats, horizon: int) -> Floats:
        """The members' weights (M,) at the last row, for one maturity; zero for a member with no forecast.

        ``predicted`` (T, M) and ``actual`` (T,) are changes from the origin, NaN where not made or not realised.
        """
        present = np.isfinite(predicted[-1])
        weights = present / max(present.sum(), 1)
        rows = np.isfinite(predicted[:, present]).all(axis=1) & np.isfinite(actual)
        if rows.sum() < MIN_REALISED_ERRORS or not present.any():
            return np.asarray(weights)
        x, y = predicted[rows][:, present], actual[rows]
        # Overlapping errors say less, so longer horizons earn trust more slowly.
        trust = len(y) / (len(y) + self.prior_months * np.sqrt(horizon))
        loss = np.maximum(((y[:, None] - x) ** 2).mean(axis=0), 1e-18)
        merit = (loss.min() / loss) ** self.tilt_power
        blend = (1 - trust) * weights[present] + trust * merit / merit.sum()
        blended = (x * blend).sum(axis=1)
        skill = np.clip((blended * y).sum() / max((blended**2).sum(), 1e-18), 0, 1)
        weights[present] = blend * (1 - trust + trust * skill)
        return np.asarray(weights)

    def combine(self, outcomes: Outcomes, forecasts: Floats) -> Combined:
        """``forecasts`` (T, K, M) are the members' at every month so far, NaN where they made none."""
        n_yields = len(maturities_of(outcomes.targets))
        predicted = forecasts - outcomes.values[..., None]
        is_forecast = np.isfinite(predicted[-1, :n_yields]).any(axis=1)
        if not is_forecast.any():
            raise NoForecast("none of its members has a forecast")
        weights = np.array(
            [self.weights(predicted[:, i], outcomes.changes[:, i], outcomes.horizon) for i in range(n_yields)]
        )
        # Slopes are differences of the combined yields, and so are their members' contributions.
        parts = np.where(is_forecast, (weights * np.nan_to_num(predicted[-1, :n_yields])).T, np.nan)
        values = with_spreads(outcomes.targets, outcomes.values[-1, :n_yields] + parts.sum(axis=0))
        return Combined(values, weights, with_spreads(outcomes.targets, parts))
