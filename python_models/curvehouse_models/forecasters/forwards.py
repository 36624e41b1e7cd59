"""Forecasts that start from the forward curve."""

from dataclasses import dataclass

import numpy as np

from curvehouse_models.arrays import lagged
from curvehouse_models.curves.history import Known
from curvehouse_models.curves.targets import with_spreads
from curvehouse_models.forecasters.base import Forecast, Forecaster
from curvehouse_models.walk_forward import training_set


class ForwardLessPremium(Forecaster):
    """The forward, less the rise that forwards have implied on average over the window.

    Yields have no lasting trend, so that average is a risk premium. Measuring the premium by past forecast
    errors instead would extrapolate whichever trend the window happens to hold.
    """

    def forecast(self, known: Known, horizon: int, *, seed: int) -> Forecast:
        premium = np.nanmean(known.forwards[horizon] - known.values, axis=0)
        return Forecast(known.forwards[horizon][-1] - premium)


@dataclass(frozen=True, kw_only=True)
class ForwardMomentum(Forecaster):
    """Each yield's change on the forward-implied change and on its last three months' change.

    A ridge regression through the origin, with older months discounted. The penalty is worth
    ``prior_months`` of data in which neither predictor mattered.
    """

    half_life_months: float = 120.0
    prior_months: float = 60.0

    def forecast(self, known: Known, horizon: int, *, seed: int) -> Forecast:
        n_yields = len(known.maturities)
        implied = known.forwards[horizon] - known.values
        momentum = np.nan_to_num(known.values - lagged(known.values, range(3, 4))[..., 0])
        weight = np.sqrt(0.5 ** (np.arange(len(implied))[::-1] / self.half_life_months))
        change = np.empty(n_yields)
        for i in range(n_yields):
            predictors = weight[:, None] * np.column_stack([implied[:, i], momentum[:, i]])
            x, y, now = training_set(predictors, weight * known.changes[horizon][:, i])
            gram = x.T @ x
            penalty = np.diag(gram) * self.prior_months / (weight @ weight) + 1e-12
            change[i] = now @ np.linalg.solve(gram + np.diag(penalty), x.T @ y)
        return Forecast(with_spreads(known.targets, known.values[-1, :n_yields] + change))
