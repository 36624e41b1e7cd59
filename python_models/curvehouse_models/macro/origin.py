"""One vintage cut at one month, and every macro model's forecast from there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from curvehouse_models.arrays import Floats
from curvehouse_models.macro.benchmarks import select_and_forecast
from curvehouse_models.macro.features import Blocks, own_columns
from curvehouse_models.macro.learners import LEARNERS, UNTUNED, Choice, Folds
from curvehouse_models.walk_forward import NoForecast, Panel, digest, realised, training_set

MACRO_TARGETS = (
    "INDPRO", "PAYEMS", "UNRATE", "RPI", "DPCERA3M086SBEA", "RETAILx", "HOUST", "M2REAL", "CPIAUCSL", "WPSFD49207",
)  # fmt: skip
BENCHMARKS = {"ar": "none", "fm": "F"}
"""With the feature set that each is listed under."""


class Regression(NamedTuple):
    """One model fitted to one label: the average change over ``months``, or the change in that month alone."""

    model: str
    feature_set: str
    target: str
    months: int
    is_step: bool

    @property
    def is_tuned(self) -> bool:
        return self.model in LEARNERS and LEARNERS[self.model].is_tuned


def regressions(model: str, feature_set: str, target: str, target_type: str, horizon: int) -> list[Regression]:
    """The regressions whose forecasts are averaged. A path's first step is the direct one-month forecast."""
    if target_type == "direct":
        return [Regression(model, feature_set, target, horizon, False)]
    return [Regression(model, feature_set, target, step, step > 1) for step in range(1, horizon + 1)]


@dataclass(frozen=True)
class VintageTables:
    """One vintage's feature tables."""

    series: Panel
    """Columns: the transformed value, and the level."""
    averages: Mapping[int, Panel]
    """By horizon, each target's average monthly change over the months that follow. Includes horizon 1."""
    observed: Mapping[str, Panel]
    """The X and MARX blocks, where a feature set needs them."""

    def known_at(self, month: int) -> "MacroOrigin":
        # Second differences begin in the third month.
        first = min(self.series.first_month + 2, month)
        values = self.series.between(first, month)
        return MacroOrigin(
            month,
            self.series.names,
            values[..., 0],
            values[..., 1],
            {h: realised(panel.between(first, month)[..., 0], h) for h, panel in self.averages.items()},
            self.averages[1].between(first - 1, month - 1)[..., 0],
            {name: panel.between(first, month) for name, panel in self.observed.items()},
        )


@dataclass(frozen=True)
class MacroOrigin:
    """Arrays with a row a month, ending at ``month``; ``averages`` and ``changes`` follow ``MACRO_TARGETS``."""

    month: int
    names: tuple[str, ...]
    transformed: Floats
    levels: Floats
    averages: Mapping[int, Floats]
    changes: Floats
    observed: Mapping[str, Floats]


class MacroForecaster:
    """Shares one origin's cleaning and blocks among all the models that ask."""

    def __init__(self, known: MacroOrigin, *, seed: int) -> None:
        self._known, self._seed = known, seed
        self._made: dict[Regression, float] = {}

    @property
    def data_month(self) -> int:
        return self._known.month

    @cached_property
    def _blocks(self) -> Blocks:
        known = self._known
        return Blocks(known.names, known.transformed, known.levels, known.observed)

    @cached_property
    def _changes(self) -> Floats:
        """As predictors, a target's missing months take its mean over the year before. Labels are never filled."""
        changes = pd.DataFrame(self._known.changes)
        return changes.fillna(changes.rolling(12, min_periods=1).mean()).bfill().to_numpy(dtype=float)

    def _own(self, regression: Regression) -> tuple[Floats, Floats]:
        """The target's one-month changes, and the labels."""
        known, column, months = self._known, MACRO_TARGETS.index(regression.target), regression.months
        if not np.isfinite(self._changes[:, column]).all():
            raise NoForecast(f"the vintage lacks {regression.target}")
        if not regression.is_step:
            return self._changes[:, column], known.averages[months][:, column]
        return self._changes[:, column], realised(np.roll(known.changes[:, column], -months), months)

    def _training_set(self, regression: Regression) -> tuple[Floats, Floats, Floats]:
        change, labels = self._own(regression)
        level = self._known.levels[:, self._known.names.index(regression.target)]
        shared = self._blocks.columns(regression.feature_set)[1]
        return training_set(np.hstack([own_columns(regression.feature_set, change, level), shared]), labels)

    def tune(self, regression: Regression, folds: Folds) -> Choice:
        x, y, _ = self._training_set(regression)
        seed = digest(self._seed, self._known.month, regression)
        return LEARNERS[regression.model].tune(x, y, folds, regression.months, seed=seed)

    def forecast(self, regression: Regression, choice: Choice | None = None) -> float:
        if regression.model in BENCHMARKS:
            change, labels = self._own(regression)
            factors = self._blocks.panel.factors if regression.model == "fm" else np.empty((len(change), 0))
            return select_and_forecast(change, factors, labels)
        if choice is None and regression.is_tuned:
            raise NoForecast("too little was known at the last tuning to choose its settings")
        seed = digest(self._seed, self._known.month, regression)
        return LEARNERS[regression.model].predict(*self._training_set(regression), choice or UNTUNED, seed=seed)

    def mean_forecast(self, regressions: Sequence[Regression], choices: Mapping[Regression, Choice]) -> float:
        """Path averages share their steps, and each is fitted once."""
        for regression in regressions:
            if regression not in self._made:
                self._made[regression] = self.forecast(regression, choices.get(regression))
        return float(np.mean([self._made[regression] for regression in regressions]))
