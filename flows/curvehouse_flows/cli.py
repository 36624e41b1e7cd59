"""The command line."""

import atexit
import gc
import os
import sys
from importlib.metadata import version
from typing import Annotated

from typer import Exit, Option, Typer

from curvehouse_flows.commands import (
    accept,
    demo,
    load,
    outlook,
    portfolio,
    questions,
    read_out,
    refresh,
    schedule,
    status,
    upgrade,
)
from curvehouse_flows.failures import plain_message
from curvehouse_flows.garbage import collecting_seldom

app = Typer(
    help="A morning outlook for government yield curves.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    refresh.refresh,
    demo.demo,
    load.load,
    load.withdraw,
    accept.accept,
    outlook.outlook,
    questions.chance,
    questions.scenario,
    portfolio.portfolio,
    read_out.sql,
    status.status,
    status.study,
    read_out.report,
    read_out.export,
    schedule.schedule,
    upgrade.upgrade,
):
    app.command()(command)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"curvehouse {version('curvehouse')}")
        raise Exit


@app.callback()
def _global_options(
    _version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # fits use one, and idle ones spin on the other cores
    sys.setswitchinterval(0.0005)  # a thread that returns from a query would wait 5 ms for one that runs Python
    atexit.register(gc.freeze)  # spares a last search, of memory that is about to be given back
    try:
        with collecting_seldom():
            app()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        if (message := plain_message(error)) is None:
            raise
        sys.exit(f"curvehouse: {message}")
