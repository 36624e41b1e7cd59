"""What a curve study's file may say."""

from typing import Literal, Self

from pydantic import Field, model_validator

from curvehouse_flows.studies.common import (
    Horizons,
    MacroPolicy,
    Month,
    Names,
    Settings,
    WalkForwardStudy,
    check_choices,
)
from curvehouse_models.curves.models import CURVE_MODELS
from curvehouse_models.forecasters.registry import forecaster_names
from curvehouse_models.forest import ForestSettings
from curvehouse_models.walk_forward import Window


class Forests(Settings):
    trees: int = Field(default=500, ge=1, le=100_000)
    min_leaf: int = Field(default=5, ge=1)
    engine: Literal["numba", "sklearn"] = "numba"

    def settings(self) -> ForestSettings:
        return ForestSettings(self.trees, self.min_leaf, self.engine)


class Tuning(Settings):
    """Choose m on forecasts of these months. The choice serves later origins only."""

    first_target: Month
    last_target: Month
    trees: int = Field(default=100, ge=1, le=100_000)


class CurveStudy(WalkForwardStudy):
    kind: Literal["curve"] = "curve"
    models: Names
    horizons: Horizons = (1, 3, 6, 12)
    window_months: int = Field(default=345, ge=36)
    min_window_months: int = Field(default=60, ge=36)
    macro: MacroPolicy = "real_time"
    members: Names = ("forward_less_premium", "forward_momentum", "direct_rf_x")
    forest: Forests = Forests()
    tuning: Tuning | None = None
    curve_models: tuple[str, ...] = ()
    signal_scale: Literal["trailing", "fixed"] = "trailing"
    recession_probability: bool = False

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.min_window_months > self.window_months:
            raise ValueError("min_window_months is more than window_months")
        if unknown := set(self.members) - (set(forecaster_names()) - {"random_walk"}):
            raise ValueError(f"{min(unknown)!r} cannot be a member; members are forecasters other than random_walk")
        check_choices("curve_models", self.curve_models, CURVE_MODELS)
        return self

    @property
    def window(self) -> Window:
        return Window(self.window_months, self.min_window_months)
