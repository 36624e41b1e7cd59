"""The command that prints the forecasts."""

from typing import Annotated

from typer import Option

from curvehouse_flows import options
from curvehouse_flows.options import DEFAULT_DB, Db


def outlook(
    db: Db = DEFAULT_DB,
    study: Annotated[str | None, Option(help="The study to show. Default: live.")] = None,
    source: options.Source = None,
    model: options.Model = None,
) -> None:
    """The newest forecasts, with bands, track record and change since last month."""
    from curvehouse.report.console import outlook_text
    from curvehouse.store.upgrading import reading_upgraded

    with reading_upgraded(db) as connection:
        print(outlook_text(connection, study, source, model))
