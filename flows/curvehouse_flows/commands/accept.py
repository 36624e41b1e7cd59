"""The command that releases a month that was held back."""

from typing import Annotated

from typer import Argument

from curvehouse_flows import options
from curvehouse_flows.options import DEFAULT_DB, Db


def accept(
    when: Annotated[
        list[str], Argument(help="A held month as YYYY-MM, a doubted day as YYYY-MM-DD, or all for every held month.")
    ],
    db: Db = DEFAULT_DB,
    source: options.Source = None,
) -> None:
    """Vouch for quotes that were doubted, as they stand now, and release their month."""
    from curvehouse_flows.advice import refresh_advice
    from curvehouse_flows.refresh import Refresh, run_steps
    from curvehouse_flows.request import Request

    run = run_steps(Refresh(Request(db, command="accept", accept=tuple(when), source=source)))
    print(*run.accepted, refresh_advice(db, run.run_id), sep="\n")
