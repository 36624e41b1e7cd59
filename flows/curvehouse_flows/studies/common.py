"""What every study file has in common."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from curvehouse.markets import US_CURVE

_MONTH = r"(18|19|20)\d\d-(0[1-9]|1[0-2])"
_DISTINCT = Field(min_length=1), AfterValidator(lambda values: tuple(dict.fromkeys(values)))

Month = Annotated[str, Field(pattern=f"^{_MONTH}$")]
MacroPolicy = Annotated[str, Field(pattern=f"^(real_time|{_MONTH})$")]
Names = Annotated[tuple[str, ...], *_DISTINCT]
Seed = Annotated[int, Field(ge=0, lt=2**63)]
Seeds = Annotated[tuple[Annotated[Seed, Field(lt=2**31)], ...], Field(max_length=100), *_DISTINCT]
Horizons = Annotated[tuple[Annotated[int, Field(ge=1, le=24)], ...], *_DISTINCT]


def check_choices(setting: str, given: Iterable[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            raise ValueError(f"{setting} has {name!r}; choose from {', '.join(known)}")


def _on_the_us_curve(source: str) -> str:
    check_choices("source", [source], [US_CURVE])
    return source


UsCurve = Annotated[str, AfterValidator(_on_the_us_curve)]


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Study(Settings):
    kind: str
    name: str = Field(min_length=1, max_length=80)
    source: str = US_CURVE

    if TYPE_CHECKING:  # Each kind has these, as settings or worked out from its settings.

        @property
        def models(self) -> tuple[str, ...]: ...

        @property
        def horizons(self) -> tuple[int, ...]: ...


class WalkForwardStudy(Study):
    seed: Seed = 0
    first_origin: Month
    first_scored_origin: Month

    @model_validator(mode="after")
    def _scored_after_first(self) -> Self:
        if self.first_scored_origin < self.first_origin:
            raise ValueError("first_scored_origin is before first_origin")
        return self
