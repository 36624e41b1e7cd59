"""What a daily study's file may say."""

from datetime import date
from typing import Literal

from pydantic import Field

from curvehouse.markets import US_CURVE
from curvehouse_flows.studies.common import Names, Seeds, Study, UsCurve
from curvehouse_models.daily.windows import SAMPLERS, Training


class DailyStudy(Study):
    kind: Literal["daily"]
    source: UsCurve = US_CURVE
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
