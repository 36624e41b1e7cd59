"""The commands that fit models."""

import dataclasses
import sys
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from curvehouse.wording import counted
from curvehouse_flows import options
from curvehouse_flows.options import DEFAULT_DB, Db

if TYPE_CHECKING:
    from curvehouse_flows.request import Request


def _refresh(request: "Request", *, prefect: bool) -> None:
    from curvehouse_flows.launch import launch
    from curvehouse_flows.preparing import preparing_ahead

    with preparing_ahead(request.jobs):
        run = launch(request, prefect=prefect)
    from curvehouse.report.console import study_text
    from curvehouse.store.connections import reading

    study = run.selections[0].study
    with reading(run.workspace.published) as connection:
        print(study_text(connection, study.kind, study.name, study.source, request.models))
    print(f"\nLoaded {counted(run.n_files, 'file')} and computed {counted(run.n_fitted, 'fit')}.")
    print(f"Warehouse: {run.workspace.published}\nReport: {run.page}")
    if run.warnings:
        print(f"Published, but incomplete. {' '.join(run.warnings)}", file=sys.stderr)
        raise Exit(3)


def _unsubscribe(request: "Request") -> bool:
    """Take a study off plain refreshes without running it. Returns whether it was on them."""
    from curvehouse.store.connections import reading
    from curvehouse.store.runs import stored_studies
    from curvehouse_flows.refresh import Refresh, run_steps
    from curvehouse_flows.selection import subscription

    if not request.db.exists():
        return False
    with reading(request.db) as connection:
        subscribed = subscription(request, stored_studies(connection))
    if subscribed:
        run_steps(Refresh(dataclasses.replace(request, command="unsubscribe")))
        print(f"Plain refreshes no longer run {subscribed.study} on {subscribed.source}. Its results stay.")
    return subscribed is not None


def refresh(
    db: Db = DEFAULT_DB,
    paths: options.From = None,
    offline: Annotated[bool, Option("--offline", help="Use what is loaded; download nothing.")] = False,
    replace: options.Replace = False,
    study: options.Study = None,
    source: options.Source = None,
    models: options.Models = None,
    horizons: options.Horizons = None,
    as_of: Annotated[str | None, Option(metavar="YYYY-MM", help="Hide later months from the models.")] = None,
    monthly: Annotated[bool | None, Option(help="Add this study to every plain refresh, or take it off.")] = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    prefect: options.Prefect = True,
) -> None:
    """Download, load, build, fit, test and publish; then print the outlook."""
    from curvehouse_flows.request import Request

    request = Request(
        db,
        paths=tuple(paths or ()),
        is_offline=offline,
        replace=replace,
        study=study,
        source=source,
        models=options.parse_names(models),
        horizons=options.parse_horizons(horizons),
        as_of=options.parse_month(as_of),
        monthly=monthly,
        jobs=jobs,
        scheduler=scheduler,
    )
    if monthly is not False or not _unsubscribe(request):
        _refresh(request, prefect=prefect)
