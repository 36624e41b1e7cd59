"""The command that serves refreshes."""

from typing import Annotated

from typer import Option

from curvehouse_flows import options
from curvehouse_flows.options import DEFAULT_DB, Db


def schedule(
    db: Db = DEFAULT_DB,
    daily: Annotated[
        bool, Option("--daily", help="Refresh at 07:00 on weekdays, and download only what may have changed.")
    ] = False,
    cron: Annotated[
        str | None, Option(help="When to refresh, in New York time.", show_default="18:00 on the 5th of each month")
    ] = None,
    paths: options.From = None,
    port: Annotated[int, Option(min=1, max=65535, help="For our own server, if none is configured.")] = 4200,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Serve the refresh as a Prefect deployment, monthly or daily, until stopped."""
    from curvehouse_flows.flow import serve_refreshes
    from curvehouse_flows.request import Request

    request = Request(db, paths=tuple(paths or ()), is_daily=daily, jobs=jobs, scheduler=scheduler)
    serve_refreshes(request, cron, port)
