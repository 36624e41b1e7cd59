"""The daily study: one training run for each sampler and seed."""

from curvehouse_flows.studies.daily.plan import plan
from curvehouse_flows.studies.daily.settings import DailyStudy
from curvehouse_flows.studies.kind import Kind
from curvehouse_models.daily.windows import SAMPLERS

KIND = Kind(DailyStudy, plan, lambda _: SAMPLERS)
