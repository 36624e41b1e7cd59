"""The macro study's feature sets and learners, applied to yields."""

from dataclasses import dataclass

import numpy as np

from curvehouse_models.arrays import Floats
from curvehouse_models.curves.history import Known
from curvehouse_models.forecasters.base import Forecast, Forecaster
from curvehouse_models.forecasters.forests import ForestForecaster
from curvehouse_models.macro.features import Blocks
from curvehouse_models.macro.learners import Learner
from curvehouse_models.walk_forward import digest


@dataclass(frozen=True, kw_only=True)
class FeatureSetForest(ForestForecaster):
    """``direct_rf_x`` with a feature set in place of three macro lags, built three months behind the origin."""

    uses_macro: bool = True
    feature_set: str = "MARX"

    def macro_columns(self, known: Known) -> tuple[list[str], Floats]:
        assert known.macro is not None
        assert known.macro_levels is not None
        return Blocks(known.macro.names, known.macro.values[..., 0], known.macro_levels).columns(self.feature_set)


@dataclass(frozen=True, kw_only=True)
class FeatureSetLearner(Forecaster):
    """Another learner on the same columns. One tuning an origin, on the middle maturity, serves every target."""

    uses_macro: bool = True
    learner: Learner
    feature_set: str = "F"

    def forecast(self, known: Known, horizon: int, *, seed: int) -> Forecast:
        problem = FeatureSetForest(feature_set=self.feature_set).problem(known, horizon)
        x, labels = problem.forest.x, np.ascontiguousarray(problem.labels.T)
        choice = self.learner.tune(x, labels[len(known.maturities) // 2], "blocked", horizon, seed=seed)
        change = [
            self.learner.predict(x, y, problem.query, choice, seed=digest(seed, target))
            for target, y in zip(known.targets, labels, strict=True)
        ]
        return Forecast(known.values[-1] + change)
