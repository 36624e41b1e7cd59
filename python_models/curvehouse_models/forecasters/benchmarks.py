"""Forecasts that estimate nothing."""

from curvehouse_models.curves.history import Known
from curvehouse_models.forecasters.base import Forecast, Forecaster


class RandomWalk(Forecaster):
    """No change."""

    def forecast(self, known: Known, horizon: int, *, seed: int) -> Forecast:
        return Forecast(known.values[-1])


class Forward(Forecaster):
    """What today's curve prices for the target month."""

    def forecast(self, known: Known, horizon: int, *, seed: int) -> Forecast:
        return Forecast(known.forwards[horizon][-1])
