"""Plan the macro study. One task forecasts every cell at one origin, so the panel is cleaned once.

On revised data an origin is its last month of data. In real time it is the month after a vintage, when that
vintage is first known; its data ends two months earlier.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np

from curvehouse.store import features
from curvehouse.store.results import Fit, Output
from curvehouse_flows.plans.confidence_sets import Errors, confidence_set_task
from curvehouse_flows.plans.inputs import Inputs
from curvehouse_flows.plans.tasks import Plan, Scope, Task, Work, or_reason, side_by_side, version_label
from curvehouse_flows.studies.macro import Cell, MacroStudy
from curvehouse_models.macro.learners import LEARNERS, Choice, Folds, Learner
from curvehouse_models.macro.origin import MACRO_TARGETS, MacroForecaster, MacroOrigin, Regression, Vintage, regressions
from curvehouse_models.walk_forward import Panel, digest, month_index

_VERSION = 1
_RETUNE_MONTHS = 24
_NO_CHOICE: Choice = (0.0, 1)
_COLUMNS = {"none": 0, "F": 104, "X": 1640, "MARX": 1510, "MAF": 250, "Level": 120}
# Seconds for each hundred columns: to forecast, and to tune.
_SECONDS = {
    "elastic_net": (0.02, 2.5), "adaptive_lasso": (0.02, 0.5), "linear_boosting": (0.002, 0.1),
    "random_forest": (0.014, 0.0), "boosted_trees": (0.03, 2.5), "ar": (0.001, 0.0), "fm": (0.008, 0.0),
}  # fmt: skip


@dataclass(frozen=True)
class _Job:
    known: MacroOrigin
    learners: dict[str, Learner]
    folds: Folds
    seed: int

    def tune(self, wanted: list[Regression]) -> list[Output]:
        forecaster = MacroForecaster(self.known, self.learners, self.folds, seed=self.seed)

        def output(regression: Regression) -> Output:
            setting, length = forecaster.tune(regression)
            return {"macro_tuning": {"setting": [setting], "path_length": [length]}}

        return [or_reason(output, regression) for regression in wanted]

    def forecast(self, wanted: list[list[tuple[Regression, Choice]]]) -> list[Output]:
        forecaster = MacroForecaster(self.known, self.learners, self.folds, seed=self.seed)

        def output(parts: list[tuple[Regression, Choice]]) -> Output:
            return {"macro_forecasts": {"forecast": [np.mean([forecaster.forecast(*part) for part in parts])]}}

        return [or_reason(output, parts) for parts in wanted]


class _Origin(NamedTuple):
    month: int
    data_month: int
    vintage: int


def _seconds(model: str, feature_set: str, side: int) -> float:
    return _SECONDS[model][side] * max(sum(_COLUMNS[block] for block in feature_set.split("-")) / 100, 1)


class _Walk:
    """The cells on revised data, or those in real time."""

    def __init__(self, inputs: Inputs, study: MacroStudy, scope: Scope, is_real_time: bool) -> None:
        self._inputs, self._study, self._scope, self._is_real_time = inputs, study, scope, is_real_time
        self._cells = {cell: regressions(*cell) for cell in study.expand(scope.models, scope.horizons, is_real_time)}
        self._data = "real_time" if is_real_time else "revised"
        self._vintage = lru_cache(1)(self._read_vintage)
        self._versions = {
            cell.model: version_label(_VERSION, LEARNERS.get(cell.model), study.folds, study.seed)
            for cell in self._cells
        }
        self._tuned: dict[int, Regression] = {}

    def _origins(self) -> list[_Origin]:
        if not self._cells:
            return []
        if self._is_real_time:
            first = month_index(self._study.first_real_time_origin)
            origins = [_Origin(vintage + 1, vintage - 1, vintage) for vintage in self._inputs.vintages]
        else:
            first, vintage = month_index(self._study.first_origin), month_index(self._study.revised_vintage)
            self._inputs.vintage_at(self._study.revised_vintage, first)
            origins = [_Origin(month, month, vintage) for month in range(first, vintage)]
        return [origin for origin in origins if origin.month >= first and self._scope.sees(origin.month)]

    def _read_vintage(self, vintage: int) -> Vintage:
        connection, parts = self._inputs.connection, [part for parts in self._cells.values() for part in parts]
        series = Panel(*features.macro_series(connection, vintage))
        horizons = sorted({1, *(part.months for part in parts if not part.is_step)})
        first, _, averages = features.macro_targets(connection, vintage, horizons, MACRO_TARGETS)
        blocks = {block for part in parts for block in part.feature_set.split("-")} & {"X", "MARX"}
        return Vintage(
            series,
            {h: Panel(first, MACRO_TARGETS, averages[..., [i]]) for i, h in enumerate(horizons)},
            {name: Panel(*features.macro_block(connection, vintage, name, series.names)) for name in blocks},
        )

    def _job(self, origin: _Origin) -> _Job:
        return _Job(
            self._vintage(origin.vintage).known_at(origin.data_month), LEARNERS, self._study.folds, self._study.seed
        )

    def _fit(self, step: str, origin: _Origin, cell: Cell, *depends_on: object) -> Fit:
        version, variant = (
            self._versions[cell.model],
            f"{cell.feature_set}/{cell.target}/{cell.target_type}/{self._data}",
        )
        known = origin.data_month, self._inputs.vintage_digest(origin.vintage)
        fingerprint = digest((step, version, cell, known, depends_on))
        return Fit(
            step,
            cell.model,
            origin.month,
            fingerprint,
            version,
            cell.horizon,
            variant,
            origin.vintage,
            self._is_real_time,
        )

    @cached_property
    def _choices(self) -> dict[int, Choice]:
        fits = [Fit("", "", 0, fingerprint, "") for fingerprint in self._tuned]
        stored = self._inputs.outputs("macro_tuning", fits)
        return dict(zip(stored["fingerprint"], zip(stored["setting"], stored["path_length"], strict=True), strict=True))

    def _prepare_tuning(self, origin: _Origin, missing: list[Fit]) -> Work:
        return partial(self._job(origin).tune, [self._tuned[fit.fingerprint] for fit in missing])

    def _prepare_forecasts(
        self, origin: _Origin, tuned: dict[Regression, int], cells: dict[int, Cell], missing: list[Fit]
    ) -> Work:
        wanted = [
            [(part, self._choices.get(tuned.get(part, 0), _NO_CHOICE)) for part in self._cells[cells[fit.fingerprint]]]
            for fit in missing
        ]
        return partial(self._job(origin).forecast, wanted)

    def _errors(self, scored: dict[Cell, list[Fit]], origins: list[_Origin]) -> Errors:
        horizon, first, last = next(iter(scored)).horizon, origins[0].data_month, origins[-1].data_month
        vintage = None if self._is_real_time else origins[0].vintage
        actual = Panel(*features.macro_actuals(self._inputs.connection, vintage, horizon, MACRO_TARGETS)).between(
            first, last
        )
        errors: Errors = defaultdict(dict)
        for cell, fits in scored.items():
            stored, forecast = self._inputs.outputs("macro_forecasts", fits), np.full(len(actual), np.nan)
            forecast[stored["origin_month"] - origins[0].month] = stored["forecast"]
            contender = f"{cell.model}/{cell.feature_set}/{cell.target_type}"
            errors[cell.target][contender] = actual[:, MACRO_TARGETS.index(cell.target), 0] - forecast
        return dict(errors)

    def plan(self) -> Plan:
        origins, parts = self._origins(), {part for parts in self._cells.values() for part in parts}
        to_tune = sorted(part for part in parts if part.model in LEARNERS and LEARNERS[part.model].length > 1)
        costs = [sum(_seconds(part.model, part.feature_set, side) for part in parts) for side in (0, 1)]
        tuning, forecasts, tuned, period = [], [], dict[Regression, int](), None
        scored: dict[int, dict[Cell, list[Fit]]] = defaultdict(lambda: defaultdict(list))
        for origin in origins:
            if to_tune and origin.month // _RETUNE_MONTHS != period:
                period = origin.month // _RETUNE_MONTHS
                fits = [
                    self._fit(
                        "macro_tuning", origin, Cell(*part[:3], "step" if part.is_step else "direct", part.months)
                    )
                    for part in to_tune
                ]
                tuned = {part: fit.fingerprint for part, fit in zip(to_tune, fits, strict=True)}
                self._tuned |= {fingerprint: part for part, fingerprint in tuned.items()}
                tuning.append(Task(fits, partial(self._prepare_tuning, origin), costs[1] / len(fits)))
            made = {cell: self._fit("macro", origin, cell, *map(tuned.get, own)) for cell, own in self._cells.items()}
            cells = {fit.fingerprint: cell for cell, fit in made.items()}
            prepare = partial(self._prepare_forecasts, origin, tuned, cells)
            forecasts.append(Task(list(made.values()), prepare, (0.1 + costs[0]) / len(made)))
            for cell, fit in made.items() if origin.month >= month_index(self._study.first_scored_origin) else ():
                scored[cell.horizon][cell].append(fit)
        sets = [
            confidence_set_task(
                f"macro_{self._data}",
                [fit for fits in own.values() for fit in fits],
                self._study.seed,
                partial(self._errors, own, origins),
            )
            for own in scored.values()
            if set(self._study.models) <= set(self._scope.models)
        ]
        return [tuning, forecasts, sets]


def plan_macro_study(inputs: Inputs, study: MacroStudy, scope: Scope) -> Plan:
    return side_by_side(_Walk(inputs, study, scope, is_real_time).plan() for is_real_time in (False, True))
