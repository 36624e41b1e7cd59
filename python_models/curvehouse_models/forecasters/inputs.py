"""Put what a forecaster declared together with its curve."""

from collections.abc import Mapping
from dataclasses import replace

from curvehouse_models.arrays import Floats
from curvehouse_models.curves.history import Known
from curvehouse_models.curves.models import CURVE_MODELS
from curvehouse_models.forecasters.base import Forecaster
from curvehouse_models.forecasters.factors import at_decays
from curvehouse_models.indicators import Indicator
from curvehouse_models.walk_forward import Panel


def assemble(
    model: Forecaster,
    curve: Known,
    curve_fits: Floats | None = None,
    macro: Panel | None = None,
    indicators: Mapping[str, Indicator] | None = None,
) -> Known:
    """``curve_fits`` (T, 6) has four betas and two decays, and ``macro`` three lags and a level."""
    known = replace(curve, inputs=indicators or {})
    if model.curve_model and curve_fits is not None:
        humps = CURVE_MODELS[model.curve_model].humps
        betas, decays = curve_fits[:, : 2 + humps].copy(), curve_fits[-1, 4 : 4 + humps].copy()
        known = at_decays(replace(known, factors=betas, decays=decays), model.curve_model, decays)
    if macro is not None:
        lags = Panel(macro.first_month, macro.names, macro.values[..., :3])
        known = replace(known, macro=lags, macro_levels=macro.values[..., 3])
    return known
