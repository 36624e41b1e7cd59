"""What a macro study's file may say."""

from collections.abc import Sequence
from itertools import product
from typing import Literal, NamedTuple, Self

from pydantic import Field, model_validator

from curvehouse_flows.studies.common import Horizons, Month, Names, Settings, WalkForwardStudy, check_choices
from curvehouse_models.macro.features import FEATURE_SETS
from curvehouse_models.macro.learners import LEARNERS, Folds
from curvehouse_models.macro.origin import BENCHMARKS, MACRO_TARGETS


class Cell(NamedTuple):
    model: str
    feature_set: str
    target: str
    target_type: str
    horizon: int


class Cells(Settings):
    """Every combination of these."""

    models: Names
    feature_sets: Names = ("F",)
    targets: Names = MACRO_TARGETS
    target_types: tuple[Literal["direct", "path_average"], ...] = ("direct",)
    horizons: Horizons = (1, 3, 6, 9, 12, 24)
    data: Literal["revised", "real_time"] = "real_time"

    @model_validator(mode="after")
    def _known(self) -> Self:
        check_choices("models", self.models, (*BENCHMARKS, *LEARNERS))
        check_choices("feature_sets", self.feature_sets, FEATURE_SETS)
        check_choices("targets", self.targets, MACRO_TARGETS)
        return self


class MacroStudy(WalkForwardStudy):
    kind: Literal["macro"]
    source: Literal["fred_md"] = "fred_md"
    revised_vintage: Month = "2018-01"
    first_real_time_origin: Month = "2000-01"
    folds: Folds | None = None
    cells: tuple[Cells, ...] = Field(min_length=1)

    @property
    def models(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(model for line in self.cells for model in line.models))

    @property
    def horizons(self) -> tuple[int, ...]:
        return tuple(sorted({horizon for line in self.cells for horizon in line.horizons}))

    def folds_for(self, data: str) -> Folds:
        """Random folds are the article's. They overfit overlapping targets, so real-time cells use blocked ones."""
        return self.folds or ("random" if data == "revised" else "blocked")

    def expand(self, models: Sequence[str], horizons: Sequence[int], data: str) -> list[Cell]:
        """The cells within these models and horizons, each with its benchmark: the direct factor model."""
        cells = set()
        for line in (line for line in self.cells if line.data == data):
            for model, feature_set, target, target_type, horizon in product(
                line.models, line.feature_sets, line.targets, line.target_types, line.horizons
            ):
                if model in models and horizon in horizons:
                    cells.add(Cell(model, BENCHMARKS.get(model, feature_set), target, target_type, horizon))
                    cells.add(Cell("fm", BENCHMARKS["fm"], target, "direct", horizon))
        return sorted(cells)
