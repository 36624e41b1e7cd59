"""Forecast the curve's factors, then rebuild the curve (Diebold and Li 2006)."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from curvehouse_models.arrays import Floats
from curvehouse_models.curves.history import Known
from curvehouse_models.curves.models import CURVE_MODELS
from curvehouse_models.curves.svensson import loadings
from curvehouse_models.curves.targets import with_spreads
from curvehouse_models.forecasters.base import Forecast, Forecaster
from curvehouse_models.walk_forward import NoForecast, training_set


def at_decays(known: Known, curve_model: str, decays: Floats) -> Known:
    """``known`` with the whole window's factors taken at one month's decays, so that they can be compared."""
    model = CURVE_MODELS[curve_model]
    if not model.has_moving_decays:
        return known
    yields = known.values[:, : len(known.maturities)]
    return replace(known, factors=model.betas_at(known.maturities, yields, decays), decays=decays)


def factor_changes(known: Known, horizon: int) -> Floats:
    """(T, F) changes over the next ``horizon`` months, where those lie inside the window."""
    if not np.isfinite(known.factors[-1]).all():
        raise NoForecast("no curve fit at the origin")
    changes = np.full_like(known.factors, np.nan)
    changes[:-horizon] = known.factors[horizon:] - known.factors[:-horizon]
    # Betas fitted to fewer maturities than today's are not comparable with today's.
    changes[~np.isfinite(known.changes[horizon]).all(axis=1)] = np.nan
    return changes


def rebuild(known: Known, change: Floats, *, keeps_error: bool = False) -> Floats:
    """Every target after the factors move by ``change``, at the origin's decays."""
    design = loadings(known.maturities, known.decays)
    today = known.values[-1, : len(design)] if keeps_error else design @ known.factors[-1]
    return with_spreads(known.targets, today + design @ change)


@dataclass(frozen=True, kw_only=True)
class FactorAutoregression(Forecaster):
    """Each factor regressed directly on its own value ``horizon`` months earlier."""

    keeps_error: bool = False
    """Carry the origin's fitting error forward, instead of assuming that it vanishes."""

    def forecast(self, known: Known, horizon: int, *, seed: int) -> Forecast:
        x, y, now = training_set(known.factors, factor_changes(known, horizon))
        centred = x - x.mean(axis=0)
        slope = (centred * y).sum(axis=0) / np.maximum((centred**2).sum(axis=0), 1e-12)
        change = y.mean(axis=0) + slope * (now - x.mean(axis=0))
        return Forecast(rebuild(known, change, keeps_error=self.keeps_error))


@dataclass(frozen=True, kw_only=True)
class ShiftingEndpoint(Forecaster):
    """Each factor reverts to its own moving average and not to a fixed mean.

    After van Dijk, Koopman, van der Wel and Wright (2014). The origin's fitting error is carried forward.
    """

    smoothing: float = 0.1

    def forecast(self, known: Known, horizon: int, *, seed: int) -> Forecast:
        endpoint = pd.DataFrame(known.factors).ewm(alpha=self.smoothing).mean().to_numpy()
        x, y, now = training_set(known.factors - endpoint, factor_changes(known, horizon))
        slope = (x * y).sum(axis=0) / np.maximum((x**2).sum(axis=0), 1e-12)
        return Forecast(rebuild(known, slope * now, keeps_error=True))
