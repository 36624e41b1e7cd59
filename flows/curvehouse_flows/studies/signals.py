"""What the files of the business-cycle and daily studies may say."""

from datetime import date
from typing import Literal, Self

from pydantic import Field, model_validator

from curvehouse_flows.studies.common import Month, Names, Seeds, Study, WalkForwardStudy
from curvehouse_models.cycle.equations import LeadRule
from curvehouse_models.daily.windows import SAMPLERS, Training

CYCLE_MODELS = ("paper", "real_time", "probit")


class CycleStudy(WalkForwardStudy):
    kind: Literal["cycle"]
    source: Literal["treasury"] = "treasury"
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


class DailyStudy(Study):
    kind: Literal["daily"]
    source: Literal["treasury"] = "treasury"
    models: Names = SAMPLERS
    seeds: Seeds = (0, 1, 2, 3, 4)
    first_day: date
    last_day: date | None = None
    passes: int = Field(default=30, ge=1, le=1000)

    @property
    def horizons(self) -> tuple[int, ...]:
        return ()

    @property
    def training(self) -> Training:
        return Training(passes=self.passes)
