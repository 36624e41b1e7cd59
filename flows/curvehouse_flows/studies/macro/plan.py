"""Plan the macro study. One task forecasts every cell at one origin, so the panel is cleaned once.

On revised data an origin is its last month of data. In real time it is the month after a vintage, when that
vintage is first known; its data ends two months earlier.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import groupby

from curvehouse.store.results import Fit, Output, Variant, to_dates
from curvehouse_flows.engine.datasets import Datasets
from curvehouse_flows.engine.inputs import Input, joined
from curvehouse_flows.engine.methods import Inputs, Method, Track
from curvehouse_flows.engine.records import Record, of_fits
from curvehouse_flows.engine.snapshots import Snapshot, month_ends
from curvehouse_flows.engine.tasks import Plan, Scope, Task, side_by_side
from curvehouse_flows.engine.walk import walk
from curvehouse_flows.studies.confidence_sets import Errors, confidence_set_tasks
from curvehouse_flows.studies.macro.settings import Cell, MacroStudy
from curvehouse_models.arrays import Floats
from curvehouse_models.macro.learners import LEARNERS, Choice, Folds
from curvehouse_models.macro.origin import MACRO_TARGETS, MacroForecaster, Regression, regressions
from curvehouse_models.walk_forward import month_index

_VERSION = 1
_RETUNE_MONTHS = 24
Choices = dict[Regression, Choice]


def _tune(folds: Folds, regression: Regression, *, forecaster: MacroForecaster) -> Output:
    setting, length = forecaster.tune(regression, folds)
    return {"macro_tuning": {"setting": [setting], "path_length": [length]}}


def _forecast(steps: list[Regression], *, forecaster: MacroForecaster, choices: Choices | None = None) -> Output:
    forecast = forecaster.mean_forecast(steps, choices or {})
    return {"macro_forecasts": {"forecast": [forecast], "data_month": to_dates([forecaster.data_month])}}


def _errors(cells: Sequence[Cell], *, actual: Floats, forecasts: list[Floats]) -> Errors:
    errors: Errors = defaultdict(dict)
    for cell, forecast in zip(cells, forecasts, strict=True):
        contender = f"{cell.model}/{cell.feature_set}/{cell.target_type}"
        errors[cell.target][contender] = actual[:, MACRO_TARGETS.index(cell.target)] - forecast[:, 0]
    return dict(errors)


class _Grid:
    """The cells on revised data, or those in real time."""

    def __init__(self, datasets: Datasets, study: MacroStudy, scope: Scope, data: str) -> None:
        self._datasets, self._study, self._scope, self._data = datasets, study, scope, data
        self._cells = {cell: regressions(*cell) for cell in study.expand(scope.models, scope.horizons, data)}
        self._regressions = sorted({regression for own in self._cells.values() for regression in own})
        self._horizons = tuple(sorted({1, *(own.months for own in self._regressions if not own.is_step)}))
        blocks = {block for own in self._regressions for block in own.feature_set.split("-")}
        self._blocks = tuple(sorted(blocks & {"X", "MARX"}))
        self._pinned = datasets.fred_md.require(study.revised_vintage) if data == "revised" and self._cells else None
        self._method = cache(self._new_method)

    def _snapshots(self) -> list[Snapshot]:
        if self._pinned is None:
            first = month_index(self._study.first_real_time_origin)
            months = [vintage + 1 for vintage in self._datasets.fred_md.vintages if vintage + 1 >= first]
        else:
            months = list(range(month_index(self._study.first_origin), self._pinned))
        return month_ends(self._datasets, months if self._cells else [], self._scope.as_of)

    def _inputs(self, snapshot: Snapshot) -> Inputs:
        known = snapshot.macro(self._pinned).panel(self._horizons, self._blocks)
        return {"forecaster": joined(partial(MacroForecaster, seed=self._study.seed), known=known)}

    def _new_method(self, step: str, model: str) -> Method:
        folds = self._study.folds_for(self._data)
        context = LEARNERS.get(model), folds, self._study.seed
        if step == "macro_tuning":
            return Method(step, model, _tune, folds, version=_VERSION, context=context)
        return Method(step, model, _forecast, version=_VERSION, context=context)

    def _variant(self, feature_set: str, target: str, target_type: str) -> Variant:
        return Variant(feature_set=feature_set, target=target, target_type=target_type, macro_data=self._data)

    def _tuning_track(self, own: Regression) -> Track:
        variant = self._variant(own.feature_set, own.target, "step" if own.is_step else "direct")
        return self._method("macro_tuning", own.model).track(own, horizon=own.months, variant=variant)

    def _read_choices(self, tuning: dict[Regression, Fit]) -> Choices:
        by_fingerprint = {fit.fingerprint: regression for regression, fit in tuning.items()}
        stored = self._datasets.outputs("macro_tuning", list(tuning.values()))
        rows = stored[["fingerprint", "setting", "path_length"]].itertuples(index=False)
        return {by_fingerprint[fingerprint]: (setting, length) for fingerprint, setting, length in rows}

    def _forecast_track(self, cell: Cell, tuning: dict[Regression, Fit], choices: Callable[[], Choices]) -> Track:
        steps = self._cells[cell]
        tuned = [step for step in steps if step.is_tuned]

        def own_choices() -> Choices:
            return {step: choices()[step] for step in tuned if step in choices()}

        return self._method("macro", cell.model).track(
            steps,
            horizon=cell.horizon,
            variant=self._variant(cell.feature_set, cell.target, cell.target_type),
            inputs={"choices": of_fits((tuning[step] for step in tuned), own_choices)} if tuned else None,
        )

    def _scored_errors(self, scored: dict[Cell, list[Fit]], first: Snapshot, last: Snapshot) -> Input[Errors]:
        """The cells share a horizon. Outcomes are those of the data months behind the origins ``first`` to ``last``."""
        horizon, start, macro = next(iter(scored)).horizon, first.macro(self._pinned), last.macro(self._pinned)
        actual = macro.first_releases if self._pinned is None else macro.outcomes
        records = [Record(self._datasets, fits, "macro_forecasts", ["forecast"]) for fits in scored.values()]
        forecasts = of_fits(
            (fit for fits in scored.values() for fit in fits),
            lambda: [record.since(first.month, last).read() for record in records],
        )
        return joined(partial(_errors, list(scored)), actual=actual(start.data_month, horizon), forecasts=forecasts)

    def _confidence_set_tasks(self, snapshots: list[Snapshot], fits: dict[Cell, list[Fit]]) -> list[Task]:
        first_scored = month_index(self._study.first_scored_origin)
        scored = [snapshot for snapshot in snapshots if snapshot.month >= first_scored]
        if not scored or not set(self._study.models) <= set(self._scope.models):
            return []
        tasks = []
        for horizon in sorted({cell.horizon for cell in fits}):
            cells = {cell: own[-len(scored) :] for cell, own in fits.items() if cell.horizon == horizon}
            errors = self._scored_errors(cells, scored[0], scored[-1])
            tasks += confidence_set_tasks(f"macro_{self._data}", scored[-1], horizon, self._study.seed, errors)
        return tasks

    def plan(self) -> Plan:
        snapshots, tuned = self._snapshots(), [own for own in self._regressions if own.is_tuned]
        tuning_tracks = list(map(self._tuning_track, tuned))
        tunings: list[Task] = []
        forecasts: list[Task] = []
        fits: dict[Cell, list[Fit]] = {cell: [] for cell in self._cells}
        for _, period in groupby(snapshots, key=lambda snapshot: snapshot.month // _RETUNE_MONTHS):
            served = list(period)
            chosen = walk(served[:1], tuning_tracks, self._inputs)
            tuning = {regression: fit for regression, [fit] in zip(tuned, chosen.fits, strict=True)}
            choices = cache(partial(self._read_choices, tuning))
            walked = walk(served, [self._forecast_track(cell, tuning, choices) for cell in fits], self._inputs)
            tunings += chosen.tasks
            forecasts += walked.tasks
            for own, new in zip(fits.values(), walked.fits, strict=True):
                own += new
        return [tunings, forecasts, self._confidence_set_tasks(snapshots, fits)]


def plan(datasets: Datasets, study: MacroStudy, scope: Scope) -> Plan:
    return side_by_side(_Grid(datasets, study, scope, data).plan() for data in ("revised", "real_time"))
