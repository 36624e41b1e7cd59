"""The command that serves refreshes."""

from typing import Annotated

from typer import Option

from curvehouse_flows import options
from curvehouse_flows.options import DEFAULT_DB, Db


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
