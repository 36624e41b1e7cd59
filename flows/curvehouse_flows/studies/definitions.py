"""What a study file may say."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from curvehouse_models.curves.models import CURVE_MODELS
from curvehouse_models.forecasters.registry import forecaster_names
from curvehouse_models.forest import ForestSettings
from curvehouse_models.walk_forward import Window

_MONTH = r"(18|19|20)\d\d-(0[1-9]|1[0-2])"
Month = Annotated[str, Field(pattern=f"^{_MONTH}$")]
MacroPolicy = Annotated[str, Field(pattern=f"^(real_time|{_MONTH})$")]
Horizons = Annotated[
    tuple[Annotated[int, Field(ge=1, le=24)], ...],
    Field(min_length=1),
    AfterValidator(lambda horizons: tuple(sorted(set(horizons)))),
]
Names = Annotated[tuple[str, ...], Field(min_length=1), AfterValidator(lambda names: tuple(dict.fromkeys(names)))]


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Study(Settings):
    """What every kind of study has."""

    kind: str
    name: str = Field(min_length=1, max_length=80)
    source: str = "treasury"
    models: Names
    horizons: Horizons = (1, 3, 6, 12)
    seed: int = Field(default=0, ge=0)
    first_origin: Month
    first_scored_origin: Month

    @model_validator(mode="after")
    def _scored_after_first(self) -> Self:
        if self.first_scored_origin < self.first_origin:
            raise ValueError("first_scored_origin is before first_origin")
        return self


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


class CurveStudy(Study):
    kind: Literal["curve"] = "curve"
    window_months: int = Field(default=345, ge=36)
    min_window_months: int = Field(default=60, ge=36)
    macro: MacroPolicy = "real_time"
    members: Names = ("forward_less_premium", "forward_momentum", "direct_rf_x")
    forest: Forests = Forests()
    tuning: Tuning | None = None
    curve_models: tuple[str, ...] = ()
    signal_scale: Literal["trailing", "fixed"] = "trailing"

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.min_window_months > self.window_months:
            raise ValueError("min_window_months is more than window_months")
        if unknown := set(self.members) - (set(forecaster_names()) - {"random_walk"}):
            raise ValueError(f"{min(unknown)!r} cannot be a member; members are forecasters other than random_walk")
        if unknown := set(self.curve_models) - set(CURVE_MODELS):
            raise ValueError(f"curve_models has {min(unknown)!r}; choose from {', '.join(CURVE_MODELS)}")
        return self

    @property
    def window(self) -> Window:
        return Window(self.window_months, self.min_window_months)


KINDS: dict[str, type[Study]] = {"curve": CurveStudy}
