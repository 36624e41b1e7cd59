"""Plan a yield-curve study: curve fits, tuning, forecasts, and then what is learnt from their errors."""

from collections.abc import Iterable, Mapping
from functools import partial

from curvehouse.markets import US_CURVE
from curvehouse_flows.engine.datasets import Datasets
from curvehouse_flows.engine.inputs import joined
from curvehouse_flows.engine.records import Record
from curvehouse_flows.engine.tasks import Plan, Scope, Task, fits_of, side_by_side
from curvehouse_flows.studies.confidence_sets import Errors, confidence_set_tasks
from curvehouse_flows.studies.curve.anchored import AnchoredForecasts
from curvehouse_flows.studies.curve.bands import band_tasks
from curvehouse_flows.studies.curve.combination import walk_combination
from curvehouse_flows.studies.curve.forecasts import Forecasts
from curvehouse_flows.studies.curve.latest import LatestOutlook
from curvehouse_flows.studies.curve.origins import Origins
from curvehouse_flows.studies.curve.paths import path_tasks
from curvehouse_flows.studies.curve.settings import CurveStudy
from curvehouse_flows.studies.curve.term_premium import term_premium_tasks
from curvehouse_flows.studies.cycle.probits import probit_tasks
from curvehouse_models.arrays import Floats
from curvehouse_models.curves.history import HORIZONS
from curvehouse_models.evaluation.outcomes import Outcomes
from curvehouse_models.forecasters.anchored_targets import ANCHORED
from curvehouse_models.forecasters.combination import COMBINED
from curvehouse_models.walk_forward import month_index

# A recession record needs recessions, whatever the study's first origin.
_FIRST_PROBIT_ORIGIN = month_index("1987-01")


def _by_origin(waves: Iterable[list[Task]]) -> list[Task]:
    """One wave, in an order that reads each FRED-MD vintage once."""
    return sorted((task for wave in waves for task in wave), key=lambda task: task.fits[0].origin_month)


def _errors(targets: tuple[str, ...], *, outcomes: Outcomes, forecasts: dict[str, Floats]) -> Errors:
    errors = {name: outcomes.errors(own) for name, own in forecasts.items()}
    return {target: {name: errors[name][:, outcomes.targets.index(target)] for name in errors} for target in targets}


def _confidence_set_tasks(origins: Origins, records: Mapping[str, Record], horizon: int) -> list[Task]:
    study, first_scored = origins.study, month_index(origins.study.first_scored_origin)
    if not origins.snapshots or (last := origins.snapshots[-1]).month < first_scored:
        return []
    forecasts = {}
    for name in sorted({"random_walk", *study.models}):
        scored = origins.record([fit for fit in records[name].fits if fit.origin_month >= first_scored])
        forecasts[name] = scored.since(origins.curve.first_month, last)
    errors = joined(
        partial(_errors, origins.published),
        outcomes=origins.curve_at(last).outcomes(horizon),
        forecasts=joined(dict, **forecasts),
    )
    return confidence_set_tasks("curve", last, horizon, study.seed, errors)


def _anchored(origins: Origins, names: list[str]) -> dict[str, AnchoredForecasts]:
    """The anchored forecast under each name that it goes by. A run that is narrowed by --horizons keeps to them."""
    study, horizons = origins.study, origins.scope.horizons
    walks = {}
    if ANCHORED in names:
        walks[ANCHORED] = AnchoredForecasts(origins, ANCHORED, horizons)
    if COMBINED in names and study.members is None:
        has_every_horizon = study.every_horizon and set(study.horizons) <= set(horizons)
        walks[COMBINED] = AnchoredForecasts(origins, COMBINED, HORIZONS if has_every_horizon else horizons)
    return walks


def _latest_outlook(origins: Origins, bands: Mapping[int, list[Task]]) -> LatestOutlook | None:
    """It takes the anchored forecast's bands at every horizon."""
    if not origins.study.every_horizon or not origins.long_record or set(bands) != set(HORIZONS):
        return None
    return LatestOutlook(origins, fits_of(list(bands.values())))


def plan(datasets: Datasets, study: CurveStudy, scope: Scope) -> Plan:
    origins = Origins(datasets, study, scope)
    members = study.members if study.members and COMBINED in scope.models else ()
    names = list(dict.fromkeys(["random_walk", *scope.models, *members]))
    is_whole = set(study.models) <= set(names)
    forecasters = {name: Forecasts(origins, name) for name in names if name not in (COMBINED, ANCHORED)}
    validations = [own.validation for own in forecasters.values() if own.validation]
    curve_models = {own.model.curve_model for own in forecasters.values() if own.model.curve_model}
    curve_models |= set(study.curve_models if is_whole else ())

    walks: dict[str, Forecasts | AnchoredForecasts] = {**forecasters, **_anchored(origins, names)}
    records = {name: {h: origins.record(fits) for h, fits in own.fits.items()} for name, own in walks.items()}
    combinations: list[Task] = []
    for horizon in scope.horizons if members else ():
        combined = walk_combination(origins, {name: records[name][horizon] for name in members}, horizon)
        records.setdefault(COMBINED, {})[horizon] = origins.record(combined.fits[0])
        combinations += combined.tasks

    bands = {name: {h: band_tasks(origins, record) for h, record in own.items()} for name, own in records.items()}
    last = [task for own in bands.values() for tasks in own.values() for task in tasks]
    for horizon in scope.horizons if is_whole else ():
        last += _confidence_set_tasks(origins, {name: own[horizon] for name, own in records.items()}, horizon)
    if study.term_premium:
        last += term_premium_tasks(origins)
    if study.recession_probability and study.source == US_CURVE and origins.long_record:
        last += probit_tasks(datasets, min(month_index(study.first_origin), _FIRST_PROBIT_ORIGIN), scope.as_of)
    outlook = _latest_outlook(origins, bands.get(COMBINED, {}))
    return [
        *side_by_side(origins.curve_fits(name).plan for name in sorted(curve_models)),
        _by_origin(validation.validations for validation in validations),
        _by_origin(validation.choices for validation in validations),
        _by_origin(own.tasks for own in walks.values()),
        combinations,
        last,
        [*outlook.tasks(), *path_tasks(origins, outlook)] if outlook else [],
    ]
