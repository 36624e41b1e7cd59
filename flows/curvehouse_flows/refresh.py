"""The steps of a refresh, listed once. The Prefect flow wraps each in a task; everything else calls them."""

import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from curvehouse.report.doubts import held_sentences
from curvehouse.report.page import write_report
from curvehouse.sources.download import Publishers
from curvehouse.store import dbt, issuing, results, runs
from curvehouse.store.accepting import accept
from curvehouse.store.checkpoints import Checkpoints
from curvehouse.store.connections import writing
from curvehouse.store.loading import Loader, withdraw
from curvehouse.store.workspace import Workspace
from curvehouse_flows import ingest
from curvehouse_flows.fitting import fit_studies, flag_stale
from curvehouse_flows.request import Request
from curvehouse_flows.selection import Selection, select_studies


class Refresh:
    """One attempt's state. Steps share paths and counts, never connections."""

    def __init__(self, request: Request, publishers: Publishers | None = None) -> None:
        self.request, self.publishers = request, publishers or Publishers()
        self.workspace = Workspace(request.db)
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


Step = Callable[[Refresh], None]


def start(refresh: Refresh) -> None:
    """Copying the warehouse"""
    request = refresh.request
    loads_files = request.paths or request.downloads
    refresh.workspace.start_draft(is_simulated=request.command == "demo" if loads_files else None)
    with writing(refresh.workspace.draft) as connection:
        refresh.run_id = runs.start_run(connection, request.command)
        if request.fits_models:
            refresh.selections = select_studies(request, runs.stored_studies(connection))


def download(refresh: Refresh) -> None:
    """Downloading"""
    with writing(refresh.workspace.draft) as connection:
        refresh.warnings += ingest.download(connection, refresh.workspace, refresh.publishers)


def load(refresh: Refresh) -> None:
    """Loading files"""
    with writing(refresh.workspace.draft) as connection:
        if refresh.request.withdraw is not None:
            withdraw(connection, refresh.request.withdraw, refresh.run_id)
        if refresh.request.accept:
            refresh.accepted = accept(connection, refresh.request.accept, refresh.request.source, refresh.run_id)
        loader = Loader(connection, refresh.run_id)
        refresh.warnings += ingest.load(connection, refresh.workspace, refresh.request, loader)
        refresh.n_files = loader.n_files
    for note in loader.notes:
        print(f"  {note}", file=sys.stderr)


def build_features(refresh: Refresh) -> None:
    """Building features"""
    dbt.build_features(refresh.workspace.draft, refresh.workspace.dbt)
    # Said at once, since a study left with nothing to fit stops the run, and a load prints no outlook.
    with writing(refresh.workspace.draft) as connection:
        refresh.held = held_sentences(connection)
    for sentence in refresh.held.values():
        print(f"  {sentence}", file=sys.stderr)


def fit(refresh: Refresh) -> None:
    """Fitting what is new"""
    with writing(refresh.workspace.draft) as connection:
        if refresh.request.fits_models:
            refresh.n_fitted = fit_studies(
                connection, refresh.workspace, refresh.request, refresh.selections, refresh.run_id, refresh.warnings
            )
        flag_stale(connection)
        issuing.issue_forecasts(connection, refresh.run_id)


def build_marts(refresh: Refresh) -> None:
    """Building and testing marts"""
    dbt.build_marts(refresh.workspace.draft, refresh.workspace.dbt)


def publish(refresh: Refresh) -> None:
    """Publishing"""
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
    """Writing the report"""
    study = refresh.selections[0].study
    leads = (study.name, study.source) if study.kind == "curve" else (None, None)
    refresh.page = write_report(refresh.workspace.published, None, *leads)


STEPS: tuple[Step, ...] = (start, download, load, build_features, fit, build_marts, publish, report)


def run_steps(refresh: Refresh, wrap: Callable[[Step], Step] = lambda step: step) -> Refresh:
    request = refresh.request
    with refresh.workspace.locked():
        for step in STEPS:
            if (step is download and not request.downloads) or (step is report and not request.fits_models):
                continue
            print(f"{step.__doc__}...", file=sys.stderr)
            wrap(step)(refresh)
            if step is load and refresh.changes_nothing:
                break
    return refresh
