"""Plan the macro study. One task forecasts every cell at one origin, so the panel is cleaned once.

On revised data an origin is its last month of data. In real time it is the month after a vintage, when that
vintage is first known; its data ends two months earlier.
"""

from collections import defaultdict
from functools import cache, lru_cache, partial
from itertools import groupby
from typing import NamedTuple

import numpy as np

from curvehouse.store import features
from curvehouse.store.results import Fit
from curvehouse_flows.plans import macro_work
from curvehouse_flows.plans.confidence_sets import Errors, confidence_set_task
from curvehouse_flows.plans.inputs import Inputs
from curvehouse_flows.plans.tasks import Plan, Scope, Task, Work, side_by_side, version_label
from curvehouse_flows.studies.macro import Cell, MacroStudy
from curvehouse_models.macro.learners import LEARNERS, Choice
from curvehouse_models.macro.origin import MACRO_TARGETS, MacroForecaster, Regression, Vintage, regressions
from curvehouse_models.walk_forward import Panel, digest, month_index

_VERSION = 1
_RETUNE_MONTHS = 24

Tuning = dict[Regression, Fit]
"""The fits whose choices serve a run of origins."""


class _Origin(NamedTuple):
    month: int
    data_month: int
    vintage: int


class _Track(NamedTuple):
    """What one cell's fits share from origin to origin. The full grid has millions, so this is worked out once."""

    step: str
    cell: Cell
    version: str
    variant: str
    digest: int


class _Walk:
    """The cells on revised data, or those in real time."""

    def __init__(self, inputs: Inputs, study: MacroStudy, scope: Scope, is_real_time: bool) -> None:
        self._inputs, self._study, self._scope, self._is_real_time = inputs, study, scope, is_real_time
        self._data = "real_time" if is_real_time else "revised"
        self._cells = {cell: regressions(*cell) for cell in study.expand(scope.models, scope.horizons, is_real_time)}
        self._regressions = sorted({regression for own in self._cells.values() for regression in own})
        self._vintage = lru_cache(1)(self._read_vintage)

    def _origins(self) -> list[_Origin]:
        if not self._cells:
            return []
        if self._is_real_time:
            first = month_index(self._study.first_real_time_origin)
            origins = [_Origin(vintage + 1, vintage - 1, vintage) for vintage in self._inputs.vintages]
        else:
            first, vintage = month_index(self._study.first_origin), self._inputs.vintage(self._study.revised_vintage)
            origins = [_Origin(month, month, vintage) for month in range(first, vintage)]
        return [origin for origin in origins if origin.month >= first and self._scope.sees(origin.month)]

    def _read_vintage(self, vintage: int) -> Vintage:
        connection = self._inputs.connection
        series = Panel(*features.macro_series(connection, vintage))
        horizons = sorted({1, *(own.months for own in self._regressions if not own.is_step)})
        first, _, averages = features.macro_targets(connection, vintage, horizons, MACRO_TARGETS)
        blocks = {block for own in self._regressions for block in own.feature_set.split("-")} & {"X", "MARX"}
        return Vintage(
            series,
            {h: Panel(first, MACRO_TARGETS, averages[..., [i]]) for i, h in enumerate(horizons)},
            {name: Panel(*features.macro_block(connection, vintage, name, series.names)) for name in blocks},
        )

    def _forecaster(self, origin: _Origin) -> MacroForecaster:
        known = self._vintage(origin.vintage).known_at(origin.data_month)
        return MacroForecaster(known, self._study.folds, seed=self._study.seed)

    def _track(self, step: str, cell: Cell, tuned_by: list[Fit]) -> _Track:
        version = version_label(_VERSION, LEARNERS.get(cell.model), self._study.folds, self._study.seed)
        variant = f"{cell.feature_set}/{cell.target}/{cell.target_type}/{self._data}"
        return _Track(step, cell, version, variant, digest(step, version, cell, [fit.fingerprint for fit in tuned_by]))

    def _fits(self, origin: _Origin, tracks: list[_Track]) -> list[Fit]:
        known = digest(origin.data_month, self._inputs.vintage_digest(origin.vintage))
        # Both digests are hashes already, so exclusive or combines them as well as a third would.
        return [
            Fit(
                step,
                cell.model,
                origin.month,
                known ^ own,
                version,
                cell.horizon,
                variant,
                origin.vintage,
                self._is_real_time,
            )
            for step, cell, version, variant, own in tracks
        ]

    def _tuning(self, origin: _Origin) -> Tuning:
        tuned = [regression for regression in self._regressions if regression.is_tuned]
        cells = (
            Cell(own.model, own.feature_set, own.target, "step" if own.is_step else "direct", own.months)
            for own in tuned
        )
        fits = self._fits(origin, [self._track("macro_tuning", cell, []) for cell in cells])
        return dict(zip(tuned, fits, strict=True))

    def _tuning_task(self, origin: _Origin, tuning: Tuning) -> Task:
        def prepare(missing: list[Fit]) -> Work:
            by_fit = {fit: regression for regression, fit in tuning.items()}
            return partial(macro_work.tune, self._forecaster(origin), [by_fit[fit] for fit in missing])

        return Task(list(tuning.values()), prepare, macro_work.tuning_seconds(tuning) / len(tuning))

    def _choices(self, tuning: Tuning) -> dict[Regression, Choice]:
        by_fingerprint = {fit.fingerprint: regression for regression, fit in tuning.items()}
        stored = self._inputs.outputs("macro_tuning", list(tuning.values()))
        rows = stored[["fingerprint", "setting", "path_length"]].itertuples(index=False)
        return {by_fingerprint[fingerprint]: (setting, length) for fingerprint, setting, length in rows}

    def _forecast_tasks(self, origins: list[_Origin], tuning: Tuning) -> list[Task]:
        """Each task's fits are in the order of the cells."""
        tracks = [
            self._track("macro", cell, [tuning[regression] for regression in own if regression.is_tuned])
            for cell, own in self._cells.items()
        ]
        choices = cache(partial(self._choices, tuning))

        def prepare(origin: _Origin, fits: list[Fit], missing: list[Fit]) -> Work:
            by_fit = dict(zip(fits, self._cells.values(), strict=True))
            return partial(macro_work.forecast, self._forecaster(origin), [by_fit[fit] for fit in missing], choices())

        tasks, seconds = [], macro_work.forecast_seconds(self._regressions) / len(tracks)
        for origin in origins:
            fits = self._fits(origin, tracks)
            tasks.append(Task(fits, partial(prepare, origin, fits), seconds))
        return tasks

    def _errors(self, scored: dict[Cell, tuple[Fit, ...]], horizon: int, first: _Origin, last: _Origin) -> Errors:
        vintage = None if self._is_real_time else first.vintage
        actuals = Panel(*features.macro_actuals(self._inputs.connection, vintage, horizon, MACRO_TARGETS))
        actual = actuals.between(first.data_month, last.data_month)[..., 0]
        errors: Errors = defaultdict(dict)
        for cell, fits in scored.items():
            stored, forecast = self._inputs.outputs("macro_forecasts", fits), np.full(len(actual), np.nan)
            forecast[stored["origin_month"] - first.month] = stored["forecast"]
            contender = f"{cell.model}/{cell.feature_set}/{cell.target_type}"
            errors[cell.target][contender] = actual[:, MACRO_TARGETS.index(cell.target)] - forecast
        return dict(errors)

    def _confidence_set_tasks(self, origins: list[_Origin], forecasts: list[Task]) -> list[Task]:
        first_scored = month_index(self._study.first_scored_origin)
        by_origin = [task.fits for task in forecasts if task.fits[0].origin_month >= first_scored]
        if not by_origin or not set(self._study.models) <= set(self._scope.models):
            return []
        by_cell, tasks = dict(zip(self._cells, zip(*by_origin, strict=True), strict=True)), []
        for horizon in sorted({cell.horizon for cell in by_cell}):
            scored = {cell: fits for cell, fits in by_cell.items() if cell.horizon == horizon}
            everything = [fit for fits in scored.values() for fit in fits]
            errors = partial(self._errors, scored, horizon, origins[0], origins[-1])
            tasks.append(confidence_set_task(f"macro_{self._data}", everything, self._study.seed, errors))
        return tasks

    def plan(self) -> Plan:
        origins, tunings, forecasts = self._origins(), [], []
        for _, period in groupby(origins, key=lambda origin: origin.month // _RETUNE_MONTHS):
            served = list(period)
            if tuning := self._tuning(served[0]):
                tunings.append(self._tuning_task(served[0], tuning))
            forecasts += self._forecast_tasks(served, tuning)
        return [tunings, forecasts, self._confidence_set_tasks(origins, forecasts)]


def plan_macro_study(inputs: Inputs, study: MacroStudy, scope: Scope) -> Plan:
    return side_by_side(_Walk(inputs, study, scope, is_real_time).plan() for is_real_time in (False, True))
