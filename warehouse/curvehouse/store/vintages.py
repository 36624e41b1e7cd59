"""FRED-MD editions, stored as changes with validity ranges.

Editions lie on one line, ordered by vintage. A value is stored once for each unbroken run of editions in
which it stands, so the table is the same whatever the order of loading.
"""

import hashlib
from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby

import numpy as np
import pandas as pd

from curvehouse.errors import CurvehouseError
from curvehouse.sources.releases import Vintage
from curvehouse.store.connections import Connection, append, registered
from curvehouse.store.results import to_dates

_PER_VINTAGE = 1000
_FOR_EVER = 2**31 - 1
# Every published vintage has at least 91% of the values of any other within a year of it.
_MIN_SHARE_OF_NEIGHBOUR = 0.8


def _rows_at(connection: Connection, edition: int) -> pd.DataFrame:
    return connection.execute(
        """select series, datediff('month', date '1970-01-01', month) as month, value, valid_from, valid_to
        from raw.macro_values where valid_from <= $1 and $1 < valid_to""",
        [edition],
    ).df()


def _ranges(before: pd.DataFrame, new: dict[int, pd.DataFrame], following: int, after: pd.DataFrame) -> pd.DataFrame:
    """The rows that cover the edition ``before`` a gap, the ``new`` ones in it, and the one ``after`` it."""
    series = sorted({*before["series"], *after["series"]}.union(*(panel.columns for panel in new.values())))
    months = sorted({*before["month"], *after["month"]}.union(*(panel.index for panel in new.values())))

    def grid(panel: pd.DataFrame) -> np.ndarray:
        return panel.reindex(index=months, columns=series).to_numpy(dtype=float).T.ravel()

    def stored(rows: pd.DataFrame, column: str) -> np.ndarray:
        return grid(rows.pivot(index="month", columns="series", values=column))

    def editions() -> Iterator[tuple[int, np.ndarray]]:
        yield from ((edition, grid(panel)) for edition, panel in new.items())
        yield following, stored(after, "value")

    value, start, closed = stored(before, "value"), stored(before, "valid_from"), []
    for edition, revised in editions():
        ends = np.flatnonzero((value != revised) & np.isfinite(value))
        closed.append((ends, value[ends], start[ends], np.full(len(ends), edition)))
        value, start = revised, np.where(value != revised, edition, start)
    rest = np.flatnonzero(np.isfinite(value))
    closed.append((rest, value[rest], start[rest], stored(after, "valid_to")[rest]))
    cells, values, starts, stops = map(np.concatenate, zip(*closed, strict=True))
    return pd.DataFrame(
        {
            "series": pd.Categorical.from_codes(cells // len(months), pd.Index(series)),
            "month": to_dates(np.array(months)[cells % len(months)]),
            "value": values,
            "valid_from": starts.astype(np.int32),
            "valid_to": stops.astype(np.int32),
        }
    )


def _insert_run(connection: Connection, previous: int, new: dict[int, pd.DataFrame], following: int) -> None:
    rows = _ranges(_rows_at(connection, previous), new, following, _rows_at(connection, following))
    key = "series, month, valid_from, valid_to"
    with registered(connection, "ranges", rows):
        connection.execute(
            f"""delete from raw.macro_values where rowid in (
                select v.rowid from raw.macro_values v anti join ranges using ({key})
                where valid_from <= ? and valid_to > ?)""",
            [following, previous],
        )
        connection.execute(
            f"""insert into raw.macro_values by name select * from ranges anti join raw.macro_values using ({key})
            order by valid_from, series, month"""
        )


def _contradiction(old: pd.DataFrame, old_codes: dict[str, int], new: Vintage) -> str | None:
    for series, code in new.codes.items():
        if old_codes.get(series, code) != code:
            return f"{series} has code {code}, not {old_codes[series]}"
    old, values = old.align(new.values, join="inner")
    # A spreadsheet shortens numbers to 9 or 10 digits when it saves them.
    differs = (values - old).abs() > 1e-8 * old.abs() + 1e-9
    for row, column in np.argwhere(differs.to_numpy())[:1]:
        place = f"{old.columns[column]} in {np.datetime64(int(old.index[row]), 'M')}"
        return f"{place} is {values.to_numpy()[row, column]}, not {old.to_numpy()[row, column]}"
    return None


def _refuse_if_cut_down(connection: Connection, name: str, vintage: Vintage) -> None:
    nearest = connection.execute(
        """select strftime(vintage_month, '%Y-%m'), n_values, abs(datediff('month', vintage_month, ?)) as distance
        from raw.macro_editions join ops.files using (file_id)
        where withdrawn_run_id is null and distance <= 12 order by distance, n_values desc limit 1""",
        [to_dates(vintage.month).item()],
    ).fetchall()
    for label, n_values, _ in nearest:
        if vintage.n_values < _MIN_SHARE_OF_NEIGHBOUR * n_values:
            raise CurvehouseError(
                f"{name}: this has {vintage.n_values:,} values where the loaded FRED-MD vintage {label} has "
                f"{n_values:,}, so rows or columns were removed. If this file is the right one, load it with --replace."
            )


class VintageWriter:
    """Checks editions one by one against those in force, and stores their values together at the end."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        rows = connection.sql("select edition from raw.macro_editions order by 1").fetchall()
        self._stored: list[int] = [edition for (edition,) in rows]
        self._pending: dict[int, Vintage] = {}

    def _values(self, edition: int) -> tuple[pd.DataFrame, dict[str, int]]:
        if edition in self._pending:
            return self._pending[edition].values, self._pending[edition].codes
        codes = self._connection.execute("select series, code from raw.macro_codes where edition = ?", [edition])
        known = dict(codes.fetchall())
        return _rows_at(self._connection, edition).pivot(index="month", columns="series", values="value"), known

    def add(self, name: str, file_id: int, vintage: Vintage, *, replace: bool) -> None:
        """Raises, having changed nothing, if the edition is cut down or contradicts the one in force."""
        month = to_dates(vintage.month).item()
        editions = self._connection.execute(
            """select edition, replacement, is_correction, withdrawn_run_id is null
            from raw.macro_editions join ops.files using (file_id) where vintage_month = ?
            order by replacement desc, is_correction desc, n_values desc, content""",
            [month],
        ).fetchall()
        replacement, in_force = 0, [row for row in editions if row[-1]][:1]
        if not in_force and not replace:
            _refuse_if_cut_down(self._connection, name, vintage)
        for edition, replacement, is_corrected, _ in in_force:
            conflict = _contradiction(*self._values(edition), vintage)
            if replace or (conflict and vintage.is_correction and is_corrected):
                replacement += 1
            elif conflict and not (vintage.is_correction or is_corrected):
                raise CurvehouseError(
                    f"{name}: this contradicts the loaded FRED-MD vintage {vintage.label}: {conflict}. "
                    "If this file is the right one, load it with --replace."
                )
        edition = vintage.month * _PER_VINTAGE + len(editions)
        values = vintage.values.sort_index(axis=1)
        content = repr((sorted(vintage.codes.items()), vintage.month)).encode() + values.to_numpy().tobytes()
        digest = int.from_bytes(hashlib.sha256(content).digest()[:7])
        self._connection.execute(
            "insert into raw.macro_editions values (?, ?, ?, ?, ?, ?, ?)",
            [edition, file_id, month, replacement, vintage.is_correction, vintage.n_values, digest],
        )
        self._pending[edition] = vintage

    def finish(self) -> None:
        codes = [(edition, *item) for edition, vintage in self._pending.items() for item in vintage.codes.items()]
        if codes:
            append(self._connection, "raw.macro_codes", pd.DataFrame(codes, columns=["edition", "series", "code"]))
        line = [-_FOR_EVER, *self._stored, _FOR_EVER]
        for gap, editions in groupby(sorted(self._pending), key=lambda edition: bisect_left(line, edition)):
            run = {edition: self._pending[edition].values for edition in editions}
            _insert_run(self._connection, line[gap - 1], run, line[gap])
