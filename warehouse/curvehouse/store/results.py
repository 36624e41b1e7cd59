"""Model outputs by fingerprint, and the ledger that gives each its place in a study."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from curvehouse.store.connections import Connection, append, registered
from curvehouse.store.format import OUTPUT_TABLES

Output = Mapping[str, Mapping[str, Any]]
"""One fit's rows: for each table in the results schema, its columns as sequences of one length."""


class Fit(NamedTuple):
    """A place in a study, and the fingerprint of the inputs, settings and code that should fill it."""

    step: str
    model: str
    origin_month: int
    fingerprint: int
    model_version: str
    horizon_months: int = 0
    variant: str = ""
    macro_vintage_month: int | None = None
    is_real_time: bool = True


_TRACK = "step, model, variant, horizon_months"
_PLACE = f"{_TRACK}, origin_month"


def to_dates(months: Any) -> Any:
    """Month numbers, counted from 1970-01, as dates on the first of the month."""
    return np.array(months, dtype="datetime64[M]").astype("datetime64[s]")


def stored_fingerprints(connection: Connection) -> set[int]:
    return set(connection.sql("select distinct fingerprint from results.fits").fetchnumpy()["fingerprint"].tolist())


def write_outputs(connection: Connection, outputs: Iterable[tuple[int, Output]]) -> None:
    tables: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for fingerprint, output in outputs:
        for table, columns in output.items():
            for name, values in columns.items():
                tables[table][name].extend(values)
            tables[table]["fingerprint"] += [fingerprint] * len(next(iter(columns.values())))
    for table, collected in tables.items():
        if collected["fingerprint"]:
            append(connection, f"results.{table}", pd.DataFrame(collected))


def read_outputs(connection: Connection, table: str, fits: Sequence[Fit]) -> pd.DataFrame:
    """The rows of these fits, in their order, each with its fit's ``origin_month``."""
    wanted = pd.DataFrame({"fingerprint": np.array([fit.fingerprint for fit in fits], dtype=np.int64)})
    wanted["origin_month"] = np.array([fit.origin_month for fit in fits], dtype=np.int64)
    with registered(connection, "wanted", wanted.reset_index(names="position")):
        query = f"""select origin_month, o.* from results.{table} o join wanted using (fingerprint)
            order by position, o.rowid"""
        rows: pd.DataFrame = connection.sql(query).df()
        return rows


def _frame(fits: Sequence[Fit]) -> pd.DataFrame:
    frame = pd.DataFrame(fits, columns=list(Fit._fields))
    frame["origin_month"] = to_dates([fit.origin_month for fit in fits])
    frame["macro_vintage_month"] = to_dates([fit.macro_vintage_month for fit in fits])
    return frame


def models_that_would_mix(
    connection: Connection, study: str, source: str, fits: Sequence[Fit], as_of: int
) -> list[str]:
    """Models with results after ``as_of`` from other settings or code than those planned."""
    if not fits:
        return []
    with registered(connection, "planned", _frame(fits)):
        rows = connection.execute(
            f"""select distinct model from results.fits f
            join (select distinct {_TRACK}, model_version as planned_version from planned) using ({_TRACK})
            where study = ? and source = ? and origin_month > ? and model_version != planned_version order by 1""",
            [study, source, to_dates(as_of).item()],
        ).fetchall()
    return [model for (model,) in rows]


def record_fits(
    connection: Connection, study: str, source: str, fits: Sequence[Fit], as_of: int | None, run_id: int
) -> None:
    """Make ``fits`` the whole record, up to ``as_of``, of each model and horizon among them."""
    if not fits:
        return
    scope = {"study": study, "source": source}
    with registered(connection, "planned", _frame(fits)):
        connection.execute(
            f"""delete from results.fits where rowid in (
                select f.rowid from results.fits f
                semi join planned using ({_TRACK}) anti join planned p using ({_PLACE}, fingerprint)
                where study = $study and source = $source and coalesce(origin_month <= $as_of, true))""",
            scope | {"as_of": None if as_of is None else to_dates(as_of).item()},
        )
        connection.execute(
            f"""insert into results.fits by name
            select $study as study, $source as source, false as is_stale, $run_id as run_id, planned.*
            from planned anti join (from results.fits where study = $study and source = $source) using ({_PLACE})
            order by {_PLACE}""",
            scope | {"run_id": run_id},
        )


def mark_stale(connection: Connection, study: str, source: str, fits: Sequence[Fit]) -> None:
    """Flag the study's results whose fingerprint is not among those that a full run would now ask for."""
    current = pd.DataFrame({"fingerprint": np.array([fit.fingerprint for fit in fits], dtype=np.int64)})
    with registered(connection, "current_fits", current):
        connection.execute(
            """update results.fits set is_stale = not is_stale where study = ? and source = ?
            and is_stale = (fingerprint in (select fingerprint from current_fits))""",
            [study, source],
        )


def drop_unused_outputs(connection: Connection) -> None:
    connection.execute(
        """delete from results.particles where fingerprint not in (
            select arg_max(fingerprint, origin_month) from results.fits group by study, source, step, model, variant)"""
    )
    for table in OUTPUT_TABLES:
        connection.execute(
            f"delete from results.{table} where fingerprint not in (select fingerprint from results.fits)"
        )
