"""One forecast from several, weighted by the errors realised so far.

Estimated weights usually lose to equal ones, so these start equal and move slowly. The record of each
maturity and horizon tilts them toward the members with smaller errors, and scales their sum down where the
blend has overstated the changes that followed. What is left over is the random walk's weight.
"""

from dataclasses import dataclass

import numpy as np

from curvehouse_models.arrays import Floats
from curvehouse_models.walk_forward import MIN_REALISED_ERRORS

COMBINED = "combined"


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
