"""The yield-curve paper's random forests: one for each target's change, or one for each factor's."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np

from curvehouse_models.arrays import Floats, lagged
from curvehouse_models.curves.history import Known
from curvehouse_models.forecasters.base import Forecast, Forecaster
from curvehouse_models.forecasters.factors import factor_changes, rebuild
from curvehouse_models.forest import Forest, ForestSettings
from curvehouse_models.walk_forward import digest, training_set

# The paper's candidates for m, the number of columns tried at a split, as shares of all P columns.
_SHARES = {"P/10": 1 / 10, "P/6": 1 / 6, "P/4": 1 / 4, "P/3": 1 / 3, "P/2": 1 / 2, "2P/3": 2 / 3}
SPLIT_RULES = ("sqrt(P)", *_SHARES)


def columns_per_split(rule: str, n_columns: int) -> int:
    return max(1, round(n_columns**0.5 if rule == SPLIT_RULES[0] else n_columns * _SHARES[rule]))


@dataclass(frozen=True)
class Problem:
    """One origin's training set: labels (n, R) for the responses, and each column's series."""

    forest: Forest
    responses: tuple[str, ...]
    labels: Floats
    query: Floats
    series: list[str]


def _flatten(names: tuple[str, ...], values: Floats) -> tuple[list[str], Floats]:
    return [name for name in names for _ in range(values.shape[2])], values.reshape(len(values), -1)


@dataclass(frozen=True, kw_only=True)
class ForestForecaster(Forecaster):
    """Direct when ``curve_model`` is None, otherwise on that model's factors."""

    forest: ForestSettings = field(default_factory=ForestSettings)
    split_rules: Mapping[str, str] = field(default_factory=dict)
    """By response; those not listed use sqrt(P)."""

    def responses(self, known: Known, horizon: int) -> tuple[tuple[str, ...], Floats]:
        """What the forests predict: names, and changes (T, R)."""
        if self.curve_model is None:
            return known.targets, known.changes[horizon]
        return tuple(f"beta{i}" for i in range(known.factors.shape[1])), factor_changes(known, horizon)

    def macro_columns(self, known: Known) -> tuple[list[str], Floats]:
        """Each macro column's series, and the columns (T, M)."""
        assert known.macro is not None
        return _flatten(known.macro.names, known.macro.values)

    def problem(self, known: Known, horizon: int) -> Problem:
        responses, labels = self.responses(known, horizon)
        series, x = _flatten(known.lags.names, known.lags.values)
        if self.curve_model is not None:
            names, factors = _flatten(responses, lagged(known.factors, range(known.lags.values.shape[2])))
            series, x = series + names, np.hstack([x, factors])
        usable = np.isfinite(x[-1])
        if self.uses_macro:
            # A macro series with a short history costs its own columns, never training rows.
            names, macro = self.macro_columns(known)
            rows = np.isfinite(x[:, usable]).all(axis=1) & np.isfinite(macro).any(axis=1)
            series, x = series + names, np.hstack([x, macro])
            usable = np.concatenate([usable, np.isfinite(macro[rows]).all(axis=0) & np.isfinite(macro[-1])])
        x, labels, query = training_set(x[:, usable], labels)
        series = [name for name, is_used in zip(series, usable, strict=True) if is_used]
        return Problem(Forest(x, self.forest), responses, labels, query, series)

    def forecast(self, known: Known, horizon: int, *, seed: int) -> Forecast:
        problem = self.problem(known, horizon)
        seeds = [digest(seed, response) for response in problem.responses]
        rules = [self.split_rules.get(response, SPLIT_RULES[0]) for response in problem.responses]
        m = [columns_per_split(rule, len(problem.query)) for rule in rules]
        change, importance = problem.forest.predict_each(problem.labels, problem.query, m, seeds=seeds), {}
        for i, response in enumerate(problem.responses if self.uses_macro else ()):
            shares = problem.forest.importance(problem.labels[:, i], m[i], seed=seeds[i])
            totals = defaultdict[str, float](float)
            for column in np.flatnonzero(shares).tolist():
                totals[problem.series[column]] += shares.item(column)
            importance[response] = dict(totals)
        return Forecast(rebuild(known, change) if self.curve_model else known.values[-1] + change, importance)

    def try_split_rules(self, known: Known, horizon: int, *, seed: int) -> Iterator[tuple[str, str, int, float]]:
        """For validation: each response and rule, with that rule's m and predicted change."""
        problem = self.problem(known, horizon)
        seeds = [digest(seed, response) for response in problem.responses]
        for rule in SPLIT_RULES:
            m = columns_per_split(rule, len(problem.query))
            changes = problem.forest.predict_each(problem.labels, problem.query, [m] * len(seeds), seeds=seeds)
            for response, change in zip(problem.responses, changes.tolist(), strict=True):
                yield response, rule, m, change
