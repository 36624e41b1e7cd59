"""Yield-curve studies: curve fits, forecasts, and what is learnt from their errors."""

from curvehouse_flows.studies.curve.plan import plan
from curvehouse_flows.studies.curve.settings import CurveStudy
from curvehouse_flows.studies.kind import Kind
from curvehouse_models.forecasters.anchored_targets import ANCHORED
from curvehouse_models.forecasters.combination import COMBINED
from curvehouse_models.forecasters.registry import forecaster_names

KIND = Kind(CurveStudy, plan, lambda _: (COMBINED, ANCHORED, *forecaster_names()), takes_other_horizons=True)
