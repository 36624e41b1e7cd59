"""The business-cycle study: the paper once, its method again at each origin, and the recession probits."""

from curvehouse_flows.studies.cycle.plan import plan
from curvehouse_flows.studies.cycle.settings import CYCLE_MODELS, CycleStudy
from curvehouse_flows.studies.kind import Kind

KIND = Kind(CycleStudy, plan, lambda _: CYCLE_MODELS)
