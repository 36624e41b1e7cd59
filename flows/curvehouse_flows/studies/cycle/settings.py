"""What a business-cycle study's file may say."""

from typing import Literal, Self

from pydantic import Field, model_validator

from curvehouse.markets import US_CURVE
from curvehouse_flows.studies.common import Month, Names, UsCurve, WalkForwardStudy
from curvehouse_models.cycle.equations import LeadRule

CYCLE_MODELS = ("paper", "real_time", "probit")


class CycleStudy(WalkForwardStudy):
    kind: Literal["cycle"]
    source: UsCurve = US_CURVE
    models: Names = CYCLE_MODELS
    first_month: Month = "1977-01"
    last_learning_month: Month = "2004-12"
    last_month: Month = "2019-05"
    lead_window: int = Field(default=9, ge=3, le=25)
    lead_window_is_centred: bool = True

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not self.first_month < self.last_learning_month < self.last_month:
            raise ValueError("first_month, last_learning_month and last_month must be in that order")
        return self

    @property
    def horizons(self) -> tuple[int, ...]:
        return (12,)

    @property
    def rule(self) -> LeadRule:
        return LeadRule(self.lead_window, self.lead_window_is_centred)
