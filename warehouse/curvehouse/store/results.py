"""Model outputs by fingerprint, and the ledger that gives each its place in a study."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from curvehouse.store.connections import Connection, append, registered
from curvehouse.store.format import OUTPUT_TABLES

Output = Mapping[str, Mapping[str, Any]]
"""One fit's rows: for each table in the results schema, its columns as sequences of one length."""


CostKey = tuple[str, str, str]
"""A step, a model and a feature set: the fits that cost about the same."""


class Variant(NamedTuple):
    """What tells apart the tracks of one model at one horizon. Most models have none of it."""

    seed: int | None = None
    feature_set: str | None = None
    target: str | None = None
    target_type: str | None = None
    macro_data: str | None = None


class Fit(NamedTuple):
    """A place in a study, and the fingerprint of the inputs, settings and code that should fill it."""

    step: str
    model: str
    variant: Variant
    horizon_months: int
    origin_month: int
    fingerprint: int
    model_version: str
    macro_vintage_month: int | None
    is_real_time: bool
    known_on: date
    """The day by which all of its inputs had been published."""
    file_ids: frozenset[int]


_TRACK = ("step", "model", *Variant._fields, "horizon_months")
_PLACE = (*_TRACK, "origin_month")


def _same(columns: Sequence[str]) -> str:
    """A join of the ledger, as ``f``, to the plan, as ``p``."""
    return " and ".join(f"f.{column} is not distinct from p.{column}" for column in columns)


def to_dates(months: Any) -> Any:
    """Month numbers, counted from 1970-01, as dates on the first of the month."""
    return np.array(months, dtype="datetime64[M]").astype("datetime64[s]")


def stored_fingerprints(connection: Connection) -> set[int]:
    return set(connection.sql("select distinct fingerprint from results.fits").fetchnumpy()["fingerprint"].tolist())


def ledger_fingerprints(connection: Connection, study: str, source: str) -> set[int]:
    rows = connection.execute("select fingerprint from results.fits where study = ? and source = ?", [study, source])
    return set(rows.fetchnumpy()["fingerprint"].tolist())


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
    """The rows of these fits, in their order, each with its fit's ``origin_month`` and ``fit_horizon``."""
    # A plan asks hundreds of times, and a list is passed sooner as text than as a frame or a parameter.
    query = f"""select position, o.* from results.{table} o
        join (select unnest($1::bigint[]) as fingerprint, unnest(range({len(fits)})) as position) using (fingerprint)
        order by position, o.rowid"""
    rows: pd.DataFrame = connection.execute(query, [str([fit.fingerprint for fit in fits])]).df()
    places = np.array([(fit.origin_month, fit.horizon_months) for fit in fits], np.int64).reshape(-1, 2)
    rows["origin_month"], rows["fit_horizon"] = places[rows.pop("position")].T
    return rows


def _fingerprint_frame(fingerprints: Iterable[int]) -> pd.DataFrame:
    return pd.DataFrame({"fingerprint": np.fromiter(fingerprints, dtype=np.int64)})


def _frame(fits: Sequence[Fit]) -> pd.DataFrame:
    frame = pd.DataFrame(fits, columns=list(Fit._fields))
    variants = pd.DataFrame([fit.variant for fit in fits], columns=list(Variant._fields), dtype=object)
    frame[list(Variant._fields)] = variants.astype(dict.fromkeys(Variant._fields, "string") | {"seed": "Int64"})
    frame["origin_month"] = to_dates([fit.origin_month for fit in fits])
    frame["macro_vintage_month"] = to_dates([fit.macro_vintage_month for fit in fits])
    frame["file_set"] = np.array([_file_set(fit.file_ids) for fit in fits], dtype=np.int64)
    return frame.drop(columns=["variant", "known_on", "file_ids"])


@lru_cache(maxsize=10_000)
def _file_set(file_ids: frozenset[int]) -> int:
    return int.from_bytes(hashlib.sha256(repr(sorted(file_ids)).encode()).digest()[:7])


def _store_file_sets(connection: Connection, fits: Sequence[Fit]) -> None:
    """Many fits have the same files behind them, so the ledger points to each set."""
    lacking = connection.sql("select file_set from results.fits except select file_set from results.file_sets")
    wanted = {file_set for (file_set,) in lacking.fetchall()}
    sets = {_file_set(file_ids): file_ids for file_ids in {fit.file_ids for fit in fits}}
    rows = [(file_set, file_id) for file_set in sorted(wanted & sets.keys()) for file_id in sorted(sets[file_set])]
    append(connection, "results.file_sets", pd.DataFrame(rows, columns=["file_set", "file_id"], dtype=np.int64))


def models_that_would_mix(
    connection: Connection, study: str, source: str, fits: Sequence[Fit], as_of: int
) -> list[str]:
    """Models with results after ``as_of`` from other settings or code than those planned."""
    if not fits:
        return []
    with registered(connection, "planned", _frame(fits)):
        rows = connection.execute(
            f"""select distinct f.model from results.fits f
            join (select distinct {", ".join(_TRACK)}, model_version from planned) p on {_same(_TRACK)}
            where study = ? and source = ? and origin_month > ? and f.model_version != p.model_version order by 1""",
            [study, source, to_dates(as_of).item()],
        ).fetchall()
    return [model for (model,) in rows]


def record_fits(
    connection: Connection, study: str, source: str, fits: Sequence[Fit], as_of: int | None, run_id: int
) -> None:
    """Make ``fits`` the whole record, up to ``as_of``, of each model and horizon among them."""
    scope = {"study": study, "source": source}
    held = ledger_fingerprints(connection, study, source)
    if fits and (unplanned := held.difference(fit.fingerprint for fit in fits)):
        one_of_each_track = {(fit.step, fit.model, fit.variant, fit.horizon_months): fit for fit in fits}
        with (
            registered(connection, "planned", _frame(list(one_of_each_track.values()))),
            registered(connection, "unplanned", _fingerprint_frame(unplanned)),
        ):
            connection.execute(
                f"""delete from results.fits where rowid in (
                    select f.rowid from results.fits f
                    semi join planned p on {_same(_TRACK)}
                    semi join unplanned using (fingerprint)
                    where study = $study and source = $source and coalesce(origin_month <= $as_of, true))""",
                scope | {"as_of": None if as_of is None else to_dates(as_of).item()},
            )
    if new := [fit for fit in fits if fit.fingerprint not in held]:
        with registered(connection, "planned", _frame(new)):
            connection.execute(
                f"""insert into results.fits by name
                select $study as study, $source as source, false as is_stale, $run_id as run_id, p.*
                from planned p
                anti join (from results.fits where study = $study and source = $source) f on {_same(_PLACE)}
                order by {", ".join(_PLACE)}""",
                scope | {"run_id": run_id},
            )
        _store_file_sets(connection, new)


def mark_stale(connection: Connection, study: str, source: str, fits: Sequence[Fit]) -> None:
    """Flag the study's results whose fingerprint is not among those that a full run would now ask for."""
    with registered(connection, "current_fits", _fingerprint_frame(fit.fingerprint for fit in fits)):
        connection.execute(
            """update results.fits set is_stale = fingerprint not in (select fingerprint from current_fits)
            where study = ? and source = ?
            and is_stale != (fingerprint not in (select fingerprint from current_fits))""",
            [study, source],
        )


def drop_unused_outputs(connection: Connection) -> None:
    connection.execute(
        """delete from results.particles where fingerprint not in (
            select arg_max(fingerprint, origin_month) from results.fits group by study, source, step, model, seed)"""
    )
    for table in OUTPUT_TABLES:
        connection.execute(
            f"delete from results.{table} where fingerprint not in (select fingerprint from results.fits)"
        )
    connection.execute(
        "delete from results.file_sets s where not exists (from results.fits where file_set = s.file_set)"
    )


def stored_costs(connection: Connection) -> dict[CostKey, float]:
    rows = connection.sql("select step, model, feature_set, seconds_per_fit from ops.costs").fetchall()
    return {(step, model, feature_set): seconds for step, model, feature_set, seconds in rows}


def store_costs(connection: Connection, costs: Mapping[CostKey, float]) -> None:
    connection.execute("delete from ops.costs")
    rows = [(*key, seconds) for key, seconds in costs.items()]
    append(connection, "ops.costs", pd.DataFrame(rows, columns=["step", "model", "feature_set", "seconds_per_fit"]))
