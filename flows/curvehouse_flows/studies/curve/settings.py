"""What a curve study's file may say."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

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
from curvehouse_models.curves.targets import parse_target
from curvehouse_models.forecasters.anchored_targets import ANCHORED
from curvehouse_models.forecasters.registry import forecaster_names
from curvehouse_models.forest import ForestSettings
from curvehouse_models.walk_forward import Window

_MAX_MONTHS = 2400
_MAX_TARGETS = 60


def _target_names(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(parse_target(name).name for name in names))


Targets = Annotated[tuple[str, ...], Field(min_length=1, max_length=_MAX_TARGETS), AfterValidator(_target_names)]


class Forests(Settings):
    trees: int = Field(default=500, ge=1, le=100_000)
    min_leaf: int = Field(default=5, ge=1, le=_MAX_MONTHS)
    engine: Literal["numba", "sklearn"] = "numba"

    def settings(self) -> ForestSettings:
        return ForestSettings(self.trees, self.min_leaf, self.engine)


class Tuning(Settings):
    """Choose m on forecasts of these months. The choice serves later origins only."""

    first_target: Month
    last_target: Month
    trees: int = Field(default=100, ge=1, le=100_000)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.last_target < self.first_target:
            raise ValueError("last_target is before first_target")
        return self


class CurveStudy(WalkForwardStudy):
    kind: Literal["curve"] = "curve"
    models: Names
    horizons: Horizons = (1, 3, 6, 12)
    targets: Targets | None = None
    """None stands for the default ones."""
    window_months: int = Field(default=345, ge=36, le=_MAX_MONTHS)
    min_window_months: int = Field(default=60, ge=36)
    macro: MacroPolicy = "real_time"
    members: Names | None = None
    """Without members, ``combined`` is the anchored forecast."""
    record_from: Month | None = None
    every_horizon: bool = False
    term_premium: bool = False
    forest: Forests = Forests()
    tuning: Tuning | None = None
    curve_models: tuple[str, ...] = ()
    signal_scale: Literal["trailing", "fixed"] = "trailing"
    recession_probability: bool = False

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.min_window_months > self.window_months:
            raise ValueError("min_window_months is more than window_months")
        if unknown := set(self.members or ()) - ({ANCHORED, *forecaster_names()} - {"random_walk"}):
            raise ValueError(f"{min(unknown)!r} cannot be a member; members are forecasters other than random_walk")
        if self.every_horizon and self.members:
            raise ValueError("every_horizon is for the anchored forecast; leave out members, or list the horizons")
        check_choices("curve_models", self.curve_models, CURVE_MODELS)
        return self

    @property
    def window(self) -> Window:
        return Window(self.window_months, self.min_window_months)
