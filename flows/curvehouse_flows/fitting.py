"""The steps between the two dbt passes: fit what is new, record it, and flag what is stale."""

from contextlib import closing

from curvehouse.errors import CurvehouseError
from curvehouse.store import results
from curvehouse.store.checkpoints import Checkpoints
from curvehouse.store.connections import Connection
from curvehouse.store.workspace import Workspace
from curvehouse_flows.engine.cluster import dask_cluster
from curvehouse_flows.engine.datasets import Datasets
from curvehouse_flows.engine.inputs import MissingData
from curvehouse_flows.engine.runner import Runner
from curvehouse_flows.engine.tasks import Plan, fits_of
from curvehouse_flows.engine.workers import local_processes
from curvehouse_flows.planning import NO_STUDY, current_fits, plan_study
from curvehouse_flows.request import Request
from curvehouse_flows.selection import Selection
from curvehouse_flows.studies.curve.curve_fits import plan_quick_curves

_CURVE_FIT_STEPS = ("curve", "pooled_decays")


def _checked_plan(connection: Connection, selection: Selection) -> Plan:
    study, as_of = selection.study, selection.scope.as_of
    plan = plan_study(Datasets(connection), study, selection.scope)
    fits = fits_of(plan)
    if all(fit.step in _CURVE_FIT_STEPS for fit in fits):
        raise MissingData(
            f"The study {study.name!r} has nothing to fit on {study.source!r}: no month from its first origin "
            f"on{'' if as_of is None else ', up to --as-of,'} has enough data. "
            "Load more, or copy the study and change it."
        )
    if as_of is not None and (
        mixed := results.models_that_would_mix(connection, study.name, study.source, fits, as_of)
    ):
        raise CurvehouseError(
            f"The settings or code of {', '.join(mixed)} have changed, and --as-of would leave later origins "
            "on the old ones. Run once without --as-of."
        )
    return plan


def _run(connection: Connection, request: Request, run_id: int, study: str, source: str, plan: Plan) -> int:
    """Returns the number of fits computed."""
    with (
        dask_cluster(request.scheduler) if request.scheduler else local_processes(request.jobs) as workers,
        closing(Checkpoints(Workspace(request.db).checkpoints)) as checkpoints,
    ):
        runner = Runner(connection, checkpoints, workers)
        runner.run(f"{study or 'curve fits'} on {source}", plan)
    results.record_fits(connection, study, source, fits_of(plan), request.as_of, run_id)
    return runner.n_fitted


def fit_study(connection: Connection, request: Request, run_id: int, selection: Selection) -> int:
    study = selection.study
    try:
        return _run(connection, request, run_id, study.name, study.source, _checked_plan(connection, selection))
    except CurvehouseError:
        # Its finished waves have no place in the ledger, so a study that shares them would store them twice.
        results.drop_unused_outputs(connection)
        raise


def fit_quick_curves(connection: Connection, request: Request, run_id: int) -> int:
    datasets = Datasets(connection)
    plans = {source: plan_quick_curves(datasets, source, request.as_of) for source in datasets.sources}
    return sum(_run(connection, request, run_id, NO_STUDY, source, plan) for source, plan in plans.items())


def flag_stale(connection: Connection) -> None:
    for study, source, fits in current_fits(Datasets(connection)):
        results.mark_stale(connection, study, source, fits)
