"""The commands that show what is loaded, and what a study would run."""

from typing import Annotated

from typer import Argument

from curvehouse.errors import CurvehouseError
from curvehouse_flows import options
from curvehouse_flows.options import DEFAULT_DB, Db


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
    from curvehouse.store.upgrading import reading_upgraded
    from curvehouse_flows.request import Request
    from curvehouse_flows.status import pending_text

    names, months = options.parse_names(models), options.parse_horizons(horizons)
    request = Request(db, study=study, source=source, models=names, horizons=months, jobs=jobs)
    with reading_upgraded(db) as connection:
        print(status_text(connection), pending_text(connection, request), sep="\n\n")


def study(name: Annotated[str, Argument(help="A built-in study.")]) -> None:
    """Print a built-in study's file, to copy and change."""
    from curvehouse_flows.studies import BUILT_IN

    if name not in BUILT_IN:
        raise CurvehouseError(f"There is no built-in study {name!r}. Choose from {', '.join(BUILT_IN)}.")
    print(BUILT_IN[name].read_text(encoding="utf-8"), end="")
