"""Forecasters by name: the built-in ones, and those that other packages add through an entry point."""

import inspect
from functools import cache
from importlib.metadata import entry_points

from curvehouse_models.forecasters.base import Forecaster
from curvehouse_models.forecasters.benchmarks import Forward, RandomWalk
from curvehouse_models.forecasters.factors import FactorAutoregression, ShiftingEndpoint
from curvehouse_models.forecasters.forests import ForestForecaster
from curvehouse_models.forecasters.forwards import ForwardLessPremium, ForwardMomentum

ENTRY_POINT_GROUP = "curvehouse.forecasters"

BUILT_IN: dict[str, Forecaster] = {
    "random_walk": RandomWalk(),
    "forward": Forward(),
    "forward_less_premium": ForwardLessPremium(),
    "forward_momentum": ForwardMomentum(),
    "dnss_ar_anchored": FactorAutoregression(curve_model="dnss", keeps_error=True),
    "dns_shifting": ShiftingEndpoint(curve_model="dns"),
    "dns_ar": FactorAutoregression(curve_model="dns"),
    "dnss_ar": FactorAutoregression(curve_model="dnss"),
    "dnss_ar_pso": FactorAutoregression(curve_model="dnss_pso"),
    "direct_rf": ForestForecaster(),
    "direct_rf_x": ForestForecaster(uses_macro=True),
    "dns_rf": ForestForecaster(curve_model="dns"),
    "dns_rf_x": ForestForecaster(curve_model="dns", uses_macro=True),
    "dnss_rf": ForestForecaster(curve_model="dnss"),
    "dnss_rf_x": ForestForecaster(curve_model="dnss", uses_macro=True),
    "dnss_rf_pso": ForestForecaster(curve_model="dnss_pso"),
    "dnss_rf_pso_x": ForestForecaster(curve_model="dnss_pso", uses_macro=True),
}


@cache
def forecaster_names() -> tuple[str, ...]:
    return (*BUILT_IN, *sorted(entry_points(group=ENTRY_POINT_GROUP).names - BUILT_IN.keys()))


def find_forecaster(name: str) -> tuple[Forecaster, str]:
    """The forecaster, and for one from another package its module's source, so that an edit refits it."""
    if name in BUILT_IN:
        return BUILT_IN[name], ""
    kind = entry_points(group=ENTRY_POINT_GROUP)[name].load()
    return kind(), inspect.getsource(inspect.getmodule(kind) or kind)
