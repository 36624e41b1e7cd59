"""The work of the macro study at one origin, and roughly what it costs."""

from collections.abc import Iterable

import numpy as np

from curvehouse.store.results import Output
from curvehouse_flows.plans.tasks import or_reason
from curvehouse_models.macro.learners import Choice
from curvehouse_models.macro.origin import MacroForecaster, Regression

_CLEANING_SECONDS = 0.1
_COLUMNS = {"none": 0, "F": 104, "X": 1640, "MARX": 1510, "MAF": 250, "Level": 120}
# Seconds for each hundred columns.
_TO_FORECAST = {
    "ar": 0.001,
    "fm": 0.008,
    "elastic_net": 0.02,
    "adaptive_lasso": 0.02,
    "linear_boosting": 0.002,
    "random_forest": 0.014,
    "boosted_trees": 0.03,
}
_TO_TUNE = {"elastic_net": 2.5, "adaptive_lasso": 0.5, "linear_boosting": 0.1, "boosted_trees": 2.5}


def _seconds(regressions: Iterable[Regression], rates: dict[str, float]) -> float:
    return _CLEANING_SECONDS + sum(
        rates[regression.model] * max(sum(_COLUMNS[block] for block in regression.feature_set.split("-")) / 100, 1)
        for regression in regressions
    )


def tuning_seconds(regressions: Iterable[Regression]) -> float:
    return _seconds(regressions, _TO_TUNE)


def forecast_seconds(regressions: Iterable[Regression]) -> float:
    return _seconds(regressions, _TO_FORECAST)


def tune(forecaster: MacroForecaster, regressions: list[Regression]) -> list[Output]:
    def output(regression: Regression) -> Output:
        setting, length = forecaster.tune(regression)
        return {"macro_tuning": {"setting": [setting], "path_length": [length]}}

    return [or_reason(output, regression) for regression in regressions]


def forecast(
    forecaster: MacroForecaster, cells: list[list[Regression]], choices: dict[Regression, Choice]
) -> list[Output]:
    """Each cell is the mean of its regressions. Path averages share their steps, and each is fitted once."""
    made: dict[Regression, float] = {}

    def output(regressions: list[Regression]) -> Output:
        for regression in regressions:
            if regression not in made:
                made[regression] = forecaster.forecast(regression, choices.get(regression))
        return {"macro_forecasts": {"forecast": [np.mean([made[regression] for regression in regressions])]}}

    return [or_reason(output, regressions) for regressions in cells]
