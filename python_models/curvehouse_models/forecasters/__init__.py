"""Yield-curve forecasters. Each sees one origin's ``Known`` and nothing else."""

from curvehouse_models.curves.history import Known
from curvehouse_models.forecasters.base import Forecast, Forecaster
from curvehouse_models.indicators import Indicator
from curvehouse_models.walk_forward import NoForecast

__all__ = ["Forecast", "Forecaster", "Indicator", "Known", "NoForecast"]
