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
from curvehouse.sources.sheet import listed
from curvehouse.store.connections import Connection, append, registered
from curvehouse.store.results import to_dates

_PER_VINTAGE = 1000
_FOR_EVER = 2**31 - 1
_BATCH_EDITIONS = 100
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
            f"""insert into raw.macro_values by name select * from ranges
            anti join (from raw.macro_values where valid_from <= ? and valid_to > ?) using ({key})
            order by valid_from, series, month""",
            [following, previous],
        )


def _contradiction(old: pd.DataFrame, old_codes: dict[str, int], new: Vintage) -> str | None:
    for series, code in new.codes.items():
        if old_codes.get(series, code) != code:
            return f"{series} has code {code}, not {old_codes[series]}"
    old, values = old.reindex(columns=list(old_codes)).align(new.values, join="inner")
    # A spreadsheet shortens numbers to 9 or 10 digits when it saves them.
    differs = ((values - old).abs() > 1e-8 * old.abs() + 1e-9) | (values.isna() != old.isna())
    if not differs.to_numpy().any():
        return None
    row, column = np.argwhere(differs.to_numpy())[0]
    cells = values.to_numpy()[row, column], old.to_numpy()[row, column]
    found, expected = ("blank" if np.isnan(cell) else cell for cell in cells)
    return f"{old.columns[column]} in {np.datetime64(int(old.index[row]), 'M')} is {found}, not {expected}"


def _refuse_if_cut_down(connection: Connection, name: str, vintage: Vintage) -> None:
    nearest = connection.execute(
        """select strftime(vintage_month, '%Y-%m'), n_values, abs(datediff('month', vintage_month, ?)) as distance
        from raw.macro_editions join ops.files using (file_id)
        where withdrawn_run_id is null and distance <= 12 order by distance, n_values desc limit 1""",
        [to_dates(vintage.month).item()],
    ).fetchall()
    if not nearest:
        return
    [(label, n_values, _)] = nearest
    if vintage.n_values < _MIN_SHARE_OF_NEIGHBOUR * n_values:
        raise CurvehouseError(
            f"{name}: this has {vintage.n_values:,} values where the loaded FRED-MD vintage {label} has "
            f"{n_values:,}, so rows or columns were removed. If this file is the right one, load it with --replace."
        )


class VintageWriter:
    """Checks editions one by one against those in force, and stores their values in batches."""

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

    def _series_of_other_vintages(self, month: int) -> set[str]:
        query = f"select distinct series from raw.macro_codes where edition // {_PER_VINTAGE} != ?"
        stored = {series for (series,) in self._connection.execute(query, [month]).fetchall()}
        return stored.union(*(vintage.codes for vintage in self._pending.values() if vintage.month != month))

    def _compare(self, name: str, vintage: Vintage, edition: int, *, is_corrected: bool) -> list[str]:
        """Refuse an altered copy of the ``edition`` in force. Returns notes on which of the two is used."""
        values, codes = self._values(edition)
        conflict = _contradiction(values, codes, vintage)
        loaded = f"the loaded FRED-MD vintage {vintage.label}"
        advice = "If this file is the right one, load it with --replace."
        if vintage.is_correction != is_corrected:
            if vintage.is_correction:
                return [f"{name}: this is named as the publisher's correction, and takes the place of {loaded}."]
            return [f"{name}: {loaded} is the publisher's correction, and stays in use."]
        if conflict:
            raise CurvehouseError(f"{name}: this contradicts {loaded}: {conflict}. {advice}")
        added = vintage.codes.keys() - codes.keys()
        if added and (known := self._series_of_other_vintages(vintage.month)) and added - known:
            cause = f"this adds {listed(sorted(added - known))} to {loaded}, and no other vintage has that."
            raise CurvehouseError(f"{name}: {cause} {advice}")
        n_more = vintage.n_values - int(values.count().sum())
        if n_more > 0:
            extra = listed(sorted(added)) or "earlier months"
            return [f"{name}: this agrees with {loaded} and adds {extra}, so it takes its place. Withdraw it to undo."]
        if n_more < 0:
            extra = listed(sorted(codes.keys() - vintage.codes.keys())) or "earlier months"
            return [f"{name}: {loaded} agrees with this and also has {extra}, so it stays in use. {advice}"]
        return []

    def add(self, name: str, file_id: int, vintage: Vintage, *, replace: bool) -> list[str]:
        """Returns notes. Raises, having changed nothing, if the edition is cut down or contradicts the one in force."""
        month = to_dates(vintage.month).item()
        editions = self._connection.execute(
            """select edition, replacement, is_correction, withdrawn_run_id is null
            from raw.macro_editions join ops.files using (file_id) where vintage_month = ?
            order by replacement desc, is_correction desc, n_values desc, content""",
            [month],
        ).fetchall()
        in_force = next((row for row in editions if row[-1]), None)
        replacement, notes = 0, []
        if in_force is not None:
            edition, replacement, is_corrected, _ = in_force
            if replace:
                replacement += 1
            else:
                notes = self._compare(name, vintage, edition, is_corrected=is_corrected)
        elif not replace:
            _refuse_if_cut_down(self._connection, name, vintage)
        edition = vintage.month * _PER_VINTAGE + len(editions)
        values = vintage.values.sort_index(axis=1)
        content = repr((sorted(vintage.codes.items()), vintage.month)).encode() + values.to_numpy().tobytes()
        digest = int.from_bytes(hashlib.sha256(content).digest()[:7])
        self._connection.execute(
            "insert into raw.macro_editions values (?, ?, ?, ?, ?, ?, ?)",
            [edition, file_id, month, replacement, vintage.is_correction, vintage.n_values, digest],
        )
        self._pending[edition] = vintage
        if len(self._pending) == _BATCH_EDITIONS:
            self.finish()
        return notes

    def finish(self) -> None:
        """Store the editions that are waiting."""
        codes = [(edition, *item) for edition, vintage in self._pending.items() for item in vintage.codes.items()]
        if codes:
            append(self._connection, "raw.macro_codes", pd.DataFrame(codes, columns=["edition", "series", "code"]))
        line = [-_FOR_EVER, *self._stored, _FOR_EVER]
        for gap, editions in groupby(sorted(self._pending), key=lambda edition: bisect_left(line, edition)):
            run = {edition: self._pending[edition].values for edition in editions}
            _insert_run(self._connection, line[gap - 1], run, line[gap])
        self._stored = sorted([*self._stored, *self._pending])
        self._pending = {}
