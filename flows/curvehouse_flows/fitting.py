"""The step between the two dbt passes: fit what is new, record it, flag what is stale, and issue."""

from contextlib import AbstractContextManager, closing, nullcontext

from curvehouse.errors import CurvehouseError
from curvehouse.store import results
from curvehouse.store.checkpoints import Checkpoints
from curvehouse.store.connections import Connection
from curvehouse.store.runs import store_study
from curvehouse.store.workspace import Workspace
from curvehouse_flows.cluster import dask_cluster
from curvehouse_flows.plans.inputs import Inputs, MissingData
from curvehouse_flows.plans.planner import NO_STUDY, current_fits, plan_quick_curves, plan_study
from curvehouse_flows.plans.tasks import Plan, fits_of
from curvehouse_flows.request import Request
from curvehouse_flows.runner import Mapper, Runner, local_processes
from curvehouse_flows.selection import Selection


def _checked_plan(inputs: Inputs, selection: Selection) -> Plan:
    study, as_of = selection.study, selection.scope.as_of
    plan = plan_study(inputs, study, selection.scope)
    fits = fits_of(plan)
    if not any(fit.step != "curve" for fit in fits):
        raise MissingData(
            f"The study {study.name!r} has nothing to fit on {study.source!r}: no month from its first origin "
            f"on{'' if as_of is None else ', up to --as-of,'} has enough data. "
            "Load more, or copy the study and change it."
        )
    if as_of is not None and (
        mixed := results.models_that_would_mix(inputs.connection, study.name, study.source, fits, as_of)
    ):
        raise CurvehouseError(
            f"The settings or code of {', '.join(mixed)} have changed, and --as-of would leave later origins "
            "on the old ones. Run once without --as-of."
        )
    return plan


def fit_studies(
    connection: Connection,
    workspace: Workspace,
    request: Request,
    selections: list[Selection],
    run_id: int,
    warnings: list[str],
) -> int:
    """Returns the number of fits computed."""
    inputs = Inputs(connection)
    plans: list[tuple[str, str, Plan]] = []
    for selection in selections:
        study = selection.study
        try:
            plans.append((study.name, study.source, _checked_plan(inputs, selection)))
        except MissingData as error:
            if not selection.is_optional:
                raise
            warnings.append(f"The study {study.name!r} was not run. {error}")
            continue
        store_study(connection, selection.stored())
    plans += [(NO_STUDY, source, plan_quick_curves(inputs, source, request.as_of)) for source in inputs.sources]

    workers: AbstractContextManager[Mapper] = (
        dask_cluster(request.scheduler) if request.scheduler else nullcontext(local_processes(request.jobs))
    )
    with workers as mapper, closing(Checkpoints(workspace.checkpoints)) as checkpoints:
        runner = Runner(connection, checkpoints, mapper, is_local=not request.scheduler)
        for name, source, plan in plans:
            runner.run(f"{name or 'curve fits'} on {source}", plan)
            results.record_fits(connection, name, source, fits_of(plan), request.as_of, run_id)
    results.drop_unused_outputs(connection)
    return runner.n_fitted


def flag_stale(connection: Connection) -> None:
    for study, source, fits in current_fits(Inputs(connection)):
        results.mark_stale(connection, study, source, fits)
