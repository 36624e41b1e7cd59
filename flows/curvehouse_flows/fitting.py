"""The steps between the two dbt passes: fit what is new, record it, and flag what is stale."""

from collections.abc import Callable
from contextlib import AbstractContextManager, closing
from functools import partial

from curvehouse.errors import CurvehouseError
from curvehouse.store import results
from curvehouse.store.checkpoints import Checkpoints
from curvehouse.store.connections import Connection
from curvehouse.store.results import Fit
from curvehouse.store.runs import stored_studies, stored_tracks
from curvehouse.store.workspace import Workspace
from curvehouse_flows.engine.cluster import dask_cluster
from curvehouse_flows.engine.datasets import Datasets
from curvehouse_flows.engine.inputs import MissingData
from curvehouse_flows.engine.runner import Runner
from curvehouse_flows.engine.tasks import Plan, fits_of
from curvehouse_flows.engine.workers import Workers, local_processes
from curvehouse_flows.planning import NO_STUDY, current_curve_fits, current_study_fits, plan_study
from curvehouse_flows.request import Request
from curvehouse_flows.selection import Selection
from curvehouse_flows.settled_plans import SettledPlans, WatchedConnection
from curvehouse_flows.studies.curve.curve_fits import plan_quick_curves

_CURVE_FIT_STEPS = ("curve", "pooled_decays")


def _checked_plan(connection: Connection, selection: Selection, datasets: Datasets) -> Plan:
    study, as_of = selection.study, selection.scope.as_of
    plan = plan_study(datasets, study, selection.scope)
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


class Fitter:
    """Plans a study only if something that decides its plan has changed, and then once."""

    def __init__(self, connection: Connection, workspace: Workspace, request: Request, run_id: int) -> None:
        self._connection, self._workspace, self._request, self._run_id = connection, workspace, request, run_id
        self._settled = SettledPlans(connection, workspace.dbt)

    def _workers(self, study: str) -> AbstractContextManager[Workers]:
        if study == NO_STUDY:  # the quick curve fits end sooner than workers could start
            return local_processes(1)
        scheduler, jobs = self._request.scheduler, self._request.jobs
        return dask_cluster(scheduler) if scheduler else local_processes(jobs)

    def _run(self, study: str, source: str, plan: Plan) -> int:
        with closing(Checkpoints(self._workspace.checkpoints)) as checkpoints, self._workers(study) as workers:
            runner = Runner(self._connection, checkpoints, workers)
            runner.run(f"{study or 'curve fits'} on {source}", plan)
        return runner.n_fitted

    def _fit(
        self, study: str, source: str, definition: str | None, scope: object, make_plan: Callable[[Datasets], Plan]
    ) -> int:
        """Returns the number of fits computed."""
        if self._settled.holds(study, source, "fit", (definition, scope)):
            return 0
        watched = WatchedConnection(self._connection)
        plan = make_plan(watched.datasets())
        read = set(watched.relations)  # what the fits go on to read is in their fingerprints
        n_fitted, fits = self._run(study, source, plan), fits_of(plan)
        results.record_fits(self._connection, study, source, fits, self._request.as_of, self._run_id)
        self._settled.keep(study, source, "fit", (definition, scope), read)
        # A result that this plan leaves out may be up to date all the same, and only a wider plan can tell.
        if results.ledger_fingerprints(self._connection, study, source) <= {fit.fingerprint for fit in fits}:
            results.mark_stale(self._connection, study, source, fits)
            self._settled.keep(study, source, "flag", definition, read)
        return n_fitted

    def fit_study(self, selection: Selection) -> int:
        stored, make_plan = selection.stored(), partial(_checked_plan, self._connection, selection)
        try:
            return self._fit(stored.study, stored.source, stored.definition, selection.scope, make_plan)
        except CurvehouseError:
            # Its finished waves have no place in the ledger, so a study that shares them would store them twice.
            results.drop_unused_outputs(self._connection)
            raise

    def fit_quick_curves(self) -> int:
        as_of = self._request.as_of
        return sum(
            self._fit(NO_STUDY, source, None, as_of, partial(plan_quick_curves, source=source, as_of=as_of))
            for source in Datasets(self._connection).sources
        )

    def _flag(self, study: str, source: str, definition: str | None, current: Callable[[Datasets], list[Fit]]) -> None:
        if self._settled.holds(study, source, "flag", definition):
            return
        watched = WatchedConnection(self._connection)
        results.mark_stale(self._connection, study, source, current(watched.datasets()))
        self._settled.keep(study, source, "flag", definition, watched.relations)

    def flag_stale(self) -> None:
        query = "select distinct source from results.fits where study = ?"
        for (source,) in self._connection.execute(query, [NO_STUDY]).fetchall():
            self._flag(NO_STUDY, source, None, partial(current_curve_fits, source=source))
        for stored in stored_studies(self._connection):
            tracks = stored_tracks(self._connection, stored.study, stored.source)
            current = partial(current_study_fits, stored=stored, tracks=tracks)
            self._flag(stored.study, stored.source, stored.definition, current)
