"""Plan a yield-curve study: curve fits, tuning, forecasts, and then what is learnt from their errors."""

from functools import partial

from curvehouse.store.results import Fit
from curvehouse_flows.plans.bands import bands_task
from curvehouse_flows.plans.combination import combination_task
from curvehouse_flows.plans.confidence_sets import Errors, confidence_set_task
from curvehouse_flows.plans.forecasts import Forecasts
from curvehouse_flows.plans.inputs import Inputs
from curvehouse_flows.plans.origins import Origins
from curvehouse_flows.plans.recession import probit_tasks
from curvehouse_flows.plans.tasks import Plan, Scope, Task, side_by_side
from curvehouse_flows.plans.track_record import predicted_changes
from curvehouse_flows.studies.curve import CurveStudy
from curvehouse_models.curves.history import TARGETS
from curvehouse_models.evaluation.bands import volatility
from curvehouse_models.forecasters.combination import COMBINED
from curvehouse_models.walk_forward import month_index, realised


def _by_origin(tasks: list[Task]) -> list[Task]:
    """So that each FRED-MD vintage is read once."""
    return sorted(tasks, key=lambda task: task.fits[0].origin_month)


def _errors(origins: Origins, scored: dict[str, list[Fit]], horizon: int) -> Errors:
    history = origins.history
    rows = slice(origins.months[-1] + 1 - history.lags.first_month)
    actual = realised(history.changes[horizon][rows], horizon)
    errors = {name: actual - predicted_changes(origins.inputs, history, fits)[rows] for name, fits in scored.items()}
    return {target: {name: errors[name][:, i] for name in errors} for i, target in enumerate(TARGETS)}


def plan_curve_study(inputs: Inputs, study: CurveStudy, scope: Scope) -> Plan:
    origins = Origins(inputs, study, scope)
    names = list(dict.fromkeys(["random_walk", *scope.models, *(study.members if COMBINED in scope.models else ())]))
    walks = {name: Forecasts(origins, name) for name in names if name != COMBINED}
    is_whole = set(study.models) <= set(names)
    curve_models = {walk.model.curve_model for walk in walks.values() if walk.model.curve_model}
    curve_models |= set(study.curve_models if is_whole else ())
    plan = side_by_side(origins.curve_fits(name).plan() for name in sorted(curve_models))
    plan.append(_by_origin([task for walk in walks.values() if walk.validation for task in walk.validation.tasks()]))
    plan.append(_by_origin([task for walk in walks.values() for task in walk.tasks()]))
    fits = {name: walk.fits for name, walk in walks.items()}
    if COMBINED in names:
        tasks = {
            h: combination_task(origins, {name: fits[name][h] for name in study.members}, h) for h in scope.horizons
        }
        fits[COMBINED] = {horizon: list(task.fits) for horizon, task in tasks.items()}
        plan.append(list(tasks.values()))

    scale = volatility(origins.history.values)
    last = [bands_task(origins, fits[name][horizon], scale, horizon) for name in names for horizon in scope.horizons]
    if study.recession_probability and study.source == "treasury" and origins.months:
        last += probit_tasks(inputs, month_index(study.first_origin), scope, with_full_sample=False)
    first_scored = month_index(study.first_scored_origin)
    for horizon in scope.horizons if is_whole else ():
        contenders = sorted({"random_walk", *study.models})
        scored = {name: [fit for fit in fits[name][horizon] if fit.origin_month >= first_scored] for name in contenders}
        if everything := [fit for own in scored.values() for fit in own]:
            errors = partial(_errors, origins, scored, horizon)
            last.append(confidence_set_task("curve", everything, study.seed, errors))
    return [*plan, last]
