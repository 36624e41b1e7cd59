"""Forecasters by name: the built-in ones, and those that other packages add through an entry point."""

import inspect
from dataclasses import fields
from functools import cache
from importlib.metadata import entry_points

from curvehouse_models.forecasters.base import Forecaster
from curvehouse_models.forecasters.benchmarks import Forward, RandomWalk
from curvehouse_models.forecasters.factors import FactorAutoregression, ShiftingEndpoint
from curvehouse_models.forecasters.forests import ForestForecaster
from curvehouse_models.forecasters.forwards import ForwardLessPremium, ForwardMomentum
from curvehouse_models.forecasters.learners import FeatureSetForest, FeatureSetLearner
from curvehouse_models.macro.features import FEATURE_SETS
from curvehouse_models.macro.learners import LEARNERS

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
    "dnss_ar_pso": FactorAutoregression(version=2, curve_model="dnss_pso"),
    "direct_rf": ForestForecaster(version=3),
    "direct_rf_x": ForestForecaster(version=3, uses_macro=True),
    "dns_rf": ForestForecaster(version=2, curve_model="dns"),
    "dns_rf_x": ForestForecaster(version=2, curve_model="dns", uses_macro=True),
    "dnss_rf": ForestForecaster(version=2, curve_model="dnss"),
    "dnss_rf_x": ForestForecaster(version=2, curve_model="dnss", uses_macro=True),
    "dnss_rf_pso": ForestForecaster(version=3, curve_model="dnss_pso"),
    "dnss_rf_pso_x": ForestForecaster(version=3, curve_model="dnss_pso", uses_macro=True),
}
# Such as random_forest_on_marx and elastic_net_on_f_x.
ON_FEATURE_SETS: dict[str, Forecaster] = {
    f"{learner}_on_{name.lower().replace('-', '_')}": (
        FeatureSetForest(version=3, feature_set=name)
        if learner == "random_forest"
        else FeatureSetLearner(learner=LEARNERS[learner], feature_set=name)
    )
    for learner in LEARNERS
    for name in FEATURE_SETS
}
_OURS = BUILT_IN | ON_FEATURE_SETS


@cache
def forecaster_names() -> tuple[str, ...]:
    return (*_OURS, *sorted(entry_points(group=ENTRY_POINT_GROUP).names - _OURS.keys()))


def find_forecaster(name: str) -> tuple[Forecaster, str]:
    """The forecaster, and for one from another package its module's source, so that an edit refits it."""
    if name in _OURS:
        return _OURS[name], ""
    kind = entry_points(group=ENTRY_POINT_GROUP)[name].load()
    # A subclass that is no dataclass inherits a constructor, whose defaults would hide its own `uses_macro = True`.
    declared = {field.name: getattr(kind, field.name) for field in fields(kind) if hasattr(kind, field.name)}
    is_plain = kind.__init__ is Forecaster.__init__
    return kind(**declared) if is_plain else kind(), inspect.getsource(inspect.getmodule(kind) or kind)
