"""The command line. Commands import what they need when they run, so that --help and sql start at once."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Exit, Option, Typer

from curvehouse.errors import CurvehouseError
from curvehouse_flows import options
from curvehouse_flows.options import DEFAULT_DB, Db

if TYPE_CHECKING:
    from curvehouse_flows.request import Request

app = Typer(
    help="A Treasury yield-curve forecasting warehouse.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _refresh(request: "Request", *, prefect: bool) -> None:
    from curvehouse.report.console import study_text
    from curvehouse.store.connections import reading
    from curvehouse_flows.refresh import Refresh, run_steps

    run = Refresh(request)
    if prefect:
        from curvehouse_flows.flow import refresh_with_prefect

        refresh_with_prefect(run)
    else:
        run_steps(run)
    study = run.selections[0].study
    with reading(run.workspace.published) as connection:
        print(study_text(connection, study.kind, study.name, study.source, request.models))
    print(f"\nLoaded {_count(run.n_files, 'file')} and computed {_count(run.n_fitted, 'fit')}.")
    print(f"Warehouse: {run.workspace.published}\nReport: {run.workspace.report}")
    if run.warnings:
        print(f"Published, but incomplete. {' '.join(run.warnings)}", file=sys.stderr)
        raise Exit(3)


@app.command()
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
    _refresh(request, prefect=prefect)


@app.command()
def demo(
    db: Annotated[Path, Option(help="The demo's own warehouse file.")] = Path("demo.duckdb"),
    jobs: options.Jobs = None,
    prefect: options.Prefect = True,
) -> None:
    """Run the whole pipeline on a simulated economy, with no network."""
    from tempfile import TemporaryDirectory

    from curvehouse.sources.simulated import write_economy
    from curvehouse_flows.request import Request

    with TemporaryDirectory() as folder:
        write_economy(Path(folder), first="1998-01", first_vintage="2009-12", last="2017-12", seed=0)
        _refresh(Request(db, command="demo", paths=(Path(folder),), jobs=jobs), prefect=prefect)


@app.command()
def load(
    paths: Annotated[list[Path], Argument(help="Files, folders or zips.")],
    db: Db = DEFAULT_DB,
    source: Annotated[str | None, Option(help="A name for your own curve.")] = None,
    kind: Annotated[Literal["par", "zero"] | None, Option(help="What your curve's yields are.")] = None,
    units: Annotated[Literal["percent", "decimal"] | None, Option(help="How they are written.")] = None,
    month_end: Annotated[
        bool, Option("--month-end", help="These are month-end yields, though they look like averages.")
    ] = False,
    replace: options.Replace = False,
) -> None:
    """Land files, recognised by their content, and publish them."""
    from curvehouse.sources.own_curve import OwnCurve
    from curvehouse_flows.refresh import Refresh, run_steps
    from curvehouse_flows.request import Request

    own = OwnCurve(source, kind, units, month_end) if source is not None and kind and units else None
    if own is None and (source is not None or kind or units or month_end):
        raise CurvehouseError("Your own curve needs all of --source NAME, --kind par|zero and --units percent|decimal.")
    run = run_steps(Refresh(Request(db, command="load", paths=tuple(paths), own_curve=own, replace=replace)))
    if run.changes_nothing:
        print("Every file was loaded already. Nothing changed.")
    else:
        print(f"Loaded {_count(run.n_files, 'file')}. `curvehouse refresh --offline` brings the forecasts up to date.")


@app.command()
def withdraw(
    file: Annotated[str, Argument(help="A file_id or file_name from marts.files.")], db: Db = DEFAULT_DB
) -> None:
    """Stop using a file that was loaded by mistake, and flag the forecasts issued from it."""
    from curvehouse_flows.refresh import Refresh, run_steps
    from curvehouse_flows.request import Request

    run_steps(Refresh(Request(db, command="withdraw", withdraw=file)))
    print(f"Withdrew {file}. `curvehouse refresh --offline` brings the forecasts up to date.")


@app.command()
def outlook(
    db: Db = DEFAULT_DB,
    study: Annotated[str | None, Option(help="The study to show. Default: live.")] = None,
    source: options.Source = None,
    model: options.Model = None,
) -> None:
    """The newest forecasts, with bands, track record and change since last month."""
    from curvehouse.report.console import outlook_text
    from curvehouse.store.connections import reading

    with reading(db) as connection:
        print(outlook_text(connection, study, source, model))


@app.command()
def sql(
    query: str,
    db: Db = DEFAULT_DB,
    style: Annotated[Literal["table", "csv", "json"], Option("--format")] = "table",
) -> None:
    """Run one read-only query."""
    from curvehouse.report.query import print_query
    from curvehouse.store.connections import reading

    with reading(db) as connection:
        print_query(connection, query, style)


@app.command()
def status(
    db: Db = DEFAULT_DB,
    study: options.Study = None,
    source: options.Source = None,
    models: options.Models = None,
    horizons: options.Horizons = None,
    jobs: options.Jobs = None,
) -> None:
    """Freshness of each source, the last runs, and what a refresh would do."""
    from curvehouse.report.console import status_text
    from curvehouse.store.connections import reading
    from curvehouse_flows.request import Request
    from curvehouse_flows.status import pending_text

    names, months = options.parse_names(models), options.parse_horizons(horizons)
    request = Request(db, study=study, source=source, models=names, horizons=months, jobs=jobs)
    with reading(db) as connection:
        print(status_text(connection), pending_text(connection, request), sep="\n\n")


@app.command()
def study(name: Annotated[str, Argument(help="A built-in study.")]) -> None:
    """Print a built-in study's file, to copy and change."""
    from curvehouse_flows.studies import BUILT_IN

    if name not in BUILT_IN:
        raise CurvehouseError(f"There is no built-in study {name!r}. Choose from {', '.join(BUILT_IN)}.")
    print(BUILT_IN[name].read_text(encoding="utf-8"), end="")


@app.command()
def report(
    db: Db = DEFAULT_DB,
    out: Annotated[Path | None, Option(help="The page to write. Default: beside the warehouse.")] = None,
    study: Annotated[str | None, Option(help="The curve study to lead with. Default: live.")] = None,
    source: options.Source = None,
    model: options.Model = None,
) -> None:
    """Write one self-contained HTML page."""
    from curvehouse.report.page import write_report
    from curvehouse.store.workspace import Workspace

    print(write_report(db, out or Workspace(db).report, study, source, model))


@app.command()
def export(
    out: Annotated[Path, Option(help="A new folder, or one that an earlier export wrote.")],
    db: Db = DEFAULT_DB,
    style: Annotated[Literal["parquet", "csv"], Option("--format")] = "parquet",
    all_vintages: Annotated[bool, Option("--all-vintages", help="All of marts.macro, not only its newest.")] = False,
) -> None:
    """Write each mart as a file."""
    from curvehouse.report.export import export as export_marts
    from curvehouse.store.connections import reading

    with reading(db) as connection:
        print(f"Wrote {export_marts(connection, out, style, all_vintages=all_vintages)} marts to {out}")


@app.command()
def schedule(
    db: Db = DEFAULT_DB,
    cron: Annotated[str, Option(help="When to refresh, in New York time.")] = "0 18 5 * *",
    paths: options.From = None,
    port: Annotated[int, Option(min=1, max=65535, help="For our own server, if none is configured.")] = 4200,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Serve the refresh as a monthly Prefect deployment, until stopped."""
    from curvehouse_flows.flow import serve_monthly
    from curvehouse_flows.request import Request

    serve_monthly(Request(db, paths=tuple(paths or ()), jobs=jobs, scheduler=scheduler), cron, port)


def _plain_message(error: Exception) -> str | None:
    import sqlite3
    from concurrent.futures import BrokenExecutor

    import duckdb

    if isinstance(error, CurvehouseError):
        return str(error)
    if isinstance(error, OSError | sqlite3.OperationalError | duckdb.OperationalError | duckdb.FatalException):
        return f"{error}. Check the path, its permissions and the free disk space, and run again."
    if isinstance(error, duckdb.CatalogException) and "marts." in str(error):
        return "A mart is missing, or comes from an earlier release. `curvehouse refresh --offline` rebuilds them all."
    if isinstance(error, BrokenExecutor):
        return "A worker process died, perhaps for lack of memory. Run again with fewer --jobs: finished fits are kept."
    return None


def main() -> None:
    try:
        app()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        if (message := _plain_message(error)) is None:
            raise
        sys.exit(f"curvehouse: {message}")
