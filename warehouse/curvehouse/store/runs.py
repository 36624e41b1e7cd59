"""The record of runs, and of the studies that a warehouse holds."""

from datetime import UTC, datetime
from typing import NamedTuple

from curvehouse.store.connections import Connection, scalar


class StoredStudy(NamedTuple):
    study: str
    source: str
    kind: str
    definition: str
    path: str | None
    is_monthly: bool


def _now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None, microsecond=0)


def start_run(connection: Connection, command: str) -> int:
    run_id: int = scalar(connection, "select coalesce(max(run_id), 0) + 1 from ops.runs")
    connection.execute("insert into ops.runs (run_id, command, started_at) values (?, ?, ?)", [run_id, command, _now()])
    return run_id


def finish_run(connection: Connection, run_id: int, n_files: int, n_fitted: int, warning: str | None) -> None:
    connection.execute(
        "update ops.runs set finished_at = ?, n_files = ?, n_fitted = ?, warning = ? where run_id = ?",
        [_now(), n_files, n_fitted, warning, run_id],
    )


def stored_studies(connection: Connection) -> list[StoredStudy]:
    return [StoredStudy(*row) for row in connection.sql("from results.studies order by study, source").fetchall()]


def store_study(connection: Connection, study: StoredStudy) -> None:
    connection.execute("delete from results.studies where study = ? and source = ?", [study.study, study.source])
    connection.execute("insert into results.studies values (?, ?, ?, ?, ?, ?)", list(study))


def stored_tracks(connection: Connection, study: str, source: str) -> list[tuple[str, int]]:
    """The models and horizons that have forecasts, including those run beyond the study's own list."""
    query = """select distinct model, horizon_months from results.fits
        where study = ? and source = ? and step = 'forecast' order by all"""
    return connection.execute(query, [study, source]).fetchall()
