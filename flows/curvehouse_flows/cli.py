"""The command line."""

import os
import sys

from typer import Typer

from curvehouse_flows.commands import load, outlook, read_out, refresh, schedule, status
from curvehouse_flows.failures import plain_message

app = Typer(
    help="A Treasury yield-curve forecasting warehouse.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    refresh.refresh,
    refresh.demo,
    load.load,
    load.withdraw,
    outlook.outlook,
    read_out.sql,
    status.status,
    status.study,
    read_out.report,
    read_out.export,
    schedule.schedule,
):
    app.command()(command)


def main() -> None:
    try:
        app()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        if (message := plain_message(error)) is None:
            raise
        sys.exit(f"curvehouse: {message}")
