"""The steps of a refresh, listed once. The Prefect flow wraps each in a task; everything else calls them."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from curvehouse.errors import CurvehouseError
from curvehouse.report.doubts import held_sentences
from curvehouse.report.page import write_report
from curvehouse.sources.download import Publishers
from curvehouse.store import issuing, results, runs
from curvehouse.store.accepting import accept
from curvehouse.store.checkpoints import Checkpoints
from curvehouse.store.connections import Connection, writing
from curvehouse.store.dbt_project import importing_dbt
from curvehouse.store.loading import Loader, withdraw
from curvehouse.store.named_files import land
from curvehouse.store.publishing_outlooks import keep_outlooks
from curvehouse.store.workspace import Workspace
from curvehouse_flows import ingest
from curvehouse_flows.fitting import Fitter
from curvehouse_flows.garbage import collecting_seldom
from curvehouse_flows.notes import note
from curvehouse_flows.questions.updating import update_answers
from curvehouse_flows.request import Request
from curvehouse_flows.selection import Selection, declare, not_run, select_studies, subscription


class Refresh:
    """One attempt's state. Steps share paths and counts, never connections."""

    def __init__(
        self, request: Request, publishers: Publishers | None = None, workspace: Workspace | None = None
    ) -> None:
        self.request, self.publishers = request, publishers or Publishers()
        self.workspace = workspace or Workspace(request.db)
        self.selections: list[Selection] = []
        self.warnings: list[str] = []
        self.held: dict[str, str] = {}
        """By source, a sentence about its months that are held back."""
        self.accepted: list[str] = []
        self.page: Path | None = None
        self.run_id = self.n_files = self.n_fitted = 0

    @property
    def changes_nothing(self) -> bool:
        return self.request.command == "load" and not self.n_files


Action = Callable[[Refresh], None]


class Step(NamedTuple):
    name: str
    title: str
    """For the terminal, and for the task's run in Prefect."""
    action: Action


def start(refresh: Refresh) -> None:
    request = refresh.request
    loads_files = request.paths or request.downloads
    if loads_files and request.fits_models:
        importing_dbt()  # while this thread waits for the publishers, or for DuckDB
    refresh.workspace.start_draft(is_simulated=request.command == "demo" if loads_files else None)
    with writing(refresh.workspace.draft) as connection:
        refresh.run_id = runs.start_run(connection, request.command)
        stored = runs.stored_studies(connection)
        if request.command == "unsubscribe" and (subscribed := subscription(request, stored)):
            runs.store_study(connection, subscribed._replace(is_monthly=False))
        if request.fits_models:
            refresh.selections, refresh.warnings = select_studies(request, stored)
        for selection in refresh.selections:
            declare(connection, selection)


def download(refresh: Refresh) -> None:
    sources = [selection.study.source for selection in refresh.selections]
    with writing(refresh.workspace.draft) as connection:
        refresh.warnings += ingest.download(
            connection, refresh.workspace, refresh.publishers, sources, is_daily=refresh.request.is_daily
        )


def _land_named_files(connection: Connection, refresh: Refresh) -> None:
    """Each is tried on the newest paths, so a run that fits models does this after its fits."""
    for file in refresh.request.named_files:
        refresh.n_files += land(connection, file, refresh.run_id)
        refresh.workspace.dbt.forget_digests()


def load(refresh: Refresh) -> None:
    with writing(refresh.workspace.draft) as connection:
        if refresh.request.withdraw is not None:
            withdraw(connection, refresh.request.withdraw, refresh.run_id)
        if refresh.request.accept:
            refresh.accepted = accept(connection, refresh.request.accept, refresh.request.source, refresh.run_id)
        loader = Loader(connection, refresh.run_id)
        refresh.warnings += ingest.load(connection, refresh.workspace, refresh.request, loader)
        refresh.n_files = loader.n_files
        if not refresh.request.fits_models:
            _land_named_files(connection, refresh)
    for text in loader.notes:
        note(text)


def build_features(refresh: Refresh) -> None:
    refresh.workspace.dbt.build_features()
    # Said at once, since a study left with nothing to fit stops the run, and a load prints no outlook.
    with writing(refresh.workspace.draft) as connection:
        refresh.held = held_sentences(connection)
    for sentence in refresh.held.values():
        note(sentence)


def _fitter(connection: Connection, refresh: Refresh) -> Fitter:
    return Fitter(connection, refresh.workspace, refresh.request, refresh.run_id)


def fit(selection: Selection, refresh: Refresh) -> None:
    study = selection.study
    with writing(refresh.workspace.draft) as connection:
        try:
            refresh.n_fitted += _fitter(connection, refresh).fit_study(selection)
        except CurvehouseError as error:
            if not selection.is_optional:
                raise
            refresh.warnings.append(not_run(study.name, study.source, error))
            note(refresh.warnings[-1])


def settle(refresh: Refresh) -> None:
    with writing(refresh.workspace.draft) as connection:
        fitter = _fitter(connection, refresh)
        if refresh.request.fits_models:
            refresh.n_fitted += fitter.fit_quick_curves()
        results.drop_unused_outputs(connection)
        fitter.flag_stale()
        issuing.issue_forecasts(connection, refresh.run_id)
        keep_outlooks(connection, refresh.run_id)
        if refresh.request.fits_models:
            _land_named_files(connection, refresh)
        update_answers(connection)


def build_marts(refresh: Refresh) -> None:
    refresh.workspace.dbt.build_marts()


def publish(refresh: Refresh) -> None:
    with writing(refresh.workspace.draft) as connection:
        warning = " ".join(refresh.warnings) or None
        runs.finish_run(connection, refresh.run_id, refresh.n_files, refresh.n_fitted, warning)
        published = results.stored_fingerprints(connection)
    refresh.workspace.publish()
    # Not stored with the run: readers ask the warehouse, so that a released month is not warned of.
    sources = {selection.study.source for selection in refresh.selections}
    refresh.warnings += [sentence for source, sentence in refresh.held.items() if source in sources]
    with closing(Checkpoints(refresh.workspace.checkpoints)) as checkpoints:
        checkpoints.forget(published)


def report(refresh: Refresh) -> None:
    study = refresh.selections[0].study
    leads = (study.name, study.source) if study.kind == "curve" else (None, None)
    refresh.page = write_report(refresh.workspace.published, None, *leads)


def _steps(refresh: Refresh) -> Iterator[Step]:
    """Each is chosen once the one before has run."""
    yield Step("start", "Copying the warehouse", start)
    if refresh.request.downloads:
        yield Step("download", "Downloading", download)
    yield Step("load", "Loading files", load)
    if refresh.changes_nothing:
        return
    yield Step("build_features", "Building features", build_features)
    for selection in refresh.selections:
        yield Step("fit", f"Fitting {selection.study.name} on {selection.study.source}", partial(fit, selection))
    yield Step("settle", "Fitting curves, flagging what is stale, and issuing", settle)
    yield Step("build_marts", "Building and testing marts", build_marts)
    yield Step("publish", "Publishing", publish)
    if refresh.request.fits_models:
        yield Step("report", "Writing the report", report)


def run_steps(refresh: Refresh, wrap: Callable[[Step], Action] = lambda step: step.action) -> Refresh:
    with refresh.workspace.locked():
        for step in _steps(refresh):
            print(f"{step.title}...", file=sys.stderr)
            with collecting_seldom():
                wrap(step)(refresh)
    return refresh
