"""The refreshes that a load, a withdrawal or an acceptance calls for."""

import os
import shlex
from pathlib import Path

from curvehouse.markets import US_CURVE
from curvehouse.report.views import refresh_command
from curvehouse.store.connections import Connection, reading
from curvehouse.store.runs import stored_studies
from curvehouse_flows.options import DEFAULT_DB

_CHANGED_SOURCES = """select source from ops.files where $run in (run_id, withdrawn_run_id)
    union select source from ops.accepted_quotes where run_id = $run"""
_PLAIN = ("live", US_CURVE)


def _due(connection: Connection, run_id: int) -> list[tuple[str, str]]:
    """Studies with their sources. Data that is no curve, such as FRED-MD, may feed any study."""
    changed = {source for (source,) in connection.execute(_CHANGED_SOURCES, {"run": run_id}).fetchall()}
    curves = {source for (source,) in connection.sql("select source from features.source_conventions").fetchall()}
    stale = set(connection.sql("select distinct study, source from results.fits where is_stale").fetchall())
    stored = stored_studies(connection)
    plain = {_PLAIN, *((row.study, row.source) for row in stored if row.is_monthly)} if US_CURVE in curves else set()

    due = stale | {(row.study, row.source) for row in stored if row.source in changed}
    due |= {("live", source) for source in (changed & curves) - {row.source for row in stored}}
    if changed - curves:
        due |= {_PLAIN} if plain else {(row.study, row.source) for row in stored}
    runnable = {(study, source) for study, source in due if source in curves or source == "fred_md"}
    return sorted({_PLAIN if own in plain else own for own in runnable})


def refresh_advice(db: Path, run_id: int) -> str:
    """A plain refresh runs only the Treasury's outlook and the subscribed studies, so any other is named."""
    with reading(db) as connection:
        due = _due(connection, run_id)
    if not due:
        return "No forecast depends on that yet."
    where = "" if db == Path(os.environ.get("CURVEHOUSE_DB", DEFAULT_DB)) else f" --db {shlex.quote(str(db))}"
    commands = (f"  {refresh_command(study, source)}{where}" for study, source in due)
    return "\n".join(["To bring the forecasts up to date, run:", *commands])
