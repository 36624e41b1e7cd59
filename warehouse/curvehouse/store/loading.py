"""Land files in the raw schema, and withdraw those loaded by mistake. No value is overwritten or lost."""

import hashlib
import re
from datetime import datetime
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
import pandas as pd

from curvehouse.errors import CurvehouseError
from curvehouse.sources.files import OwnData, read_file
from curvehouse.sources.own_curve import OwnCurve
from curvehouse.sources.own_series import OwnSeries
from curvehouse.sources.releases import (
    GdpVintages,
    Indicators,
    Parameters,
    Quotes,
    Release,
    ReleaseDates,
    Series,
    Vintage,
)
from curvehouse.store import continuations, indicators, markets
from curvehouse.store.averages import refuse_averages
from curvehouse.store.connections import Connection, append, scalar
from curvehouse.store.histories import HISTORIES
from curvehouse.store.results import to_dates
from curvehouse.store.vintages import VintageWriter


def short_name(name: str) -> str:
    """A file's name without its folders; for a member of a zip, from the zip's name on."""
    inside_zip = re.search(r"[^/\\]+\.zip/.*", name, re.IGNORECASE)
    return inside_zip[0] if inside_zip else PurePath(name).name


def _options(own: OwnData | None) -> bytes:
    """The same bytes under other options are another file."""
    match own:
        case OwnCurve():
            return repr((own.source, own.kind, own.units)).encode() + own.conventions.options.encode()
        case OwnSeries():
            return repr((own.name, own.lag_days)).encode()
        case None:
            return b""


class Reading(NamedTuple):
    releases: list[Release]
    notes: list[str]


def reading_of(name: str, data: bytes, own: OwnData | None = None) -> Reading:
    notes: list[str] = []
    return Reading(read_file(name, data, own, notes), notes)


def _sha256(data: bytes, own: OwnData | None) -> str:
    return hashlib.sha256(data + _options(own)).hexdigest()


class Loader:
    """One run's loading. Call ``finish`` after the last file."""

    def __init__(self, connection: Connection, run_id: int) -> None:
        self._connection, self._run_id = connection, run_id
        self._vintages = VintageWriter(connection)
        self._next_id: int = scalar(connection, "select coalesce(max(file_id), 0) + 1 from ops.files")
        rows = connection.sql("select sha256 from ops.files where withdrawn_run_id is null").fetchall()
        self._loaded = {sha256 for (sha256,) in rows}
        self.n_files = 0
        self.notes: list[str] = []
        """What the user should know about files that did load."""

    def has(self, data: bytes) -> bool:
        return _sha256(data, None) in self._loaded

    def load(
        self, name: str, data: bytes, own: OwnData | None = None, *, replace: bool = False, ahead: Reading | None = None
    ) -> None:
        """Land one file, unless the same bytes are loaded already and ``replace`` does not put them first.

        ``ahead`` is the file as another process has read it.
        """
        sha256 = _sha256(data, own)
        if sha256 in self._loaded and not replace:
            return
        if isinstance(own, OwnSeries):
            own = indicators.with_loaded_period(self._connection, own)
        is_vouched_for = isinstance(own, OwnCurve) and own.is_month_end
        releases, notes = ahead or reading_of(name, data, own)
        for release in releases:
            if isinstance(release, Quotes) and not is_vouched_for:
                refuse_averages(self._connection, name, release)
            if isinstance(release, Quotes | Parameters):
                indicators.check_name_is_free(self._connection, name, release.source, is_indicator=False)
                markets.check_same_origin(self._connection, name, release.source, is_own=own is not None)
            source, dates = self._store(name, release, replace)
            if isinstance(own, OwnCurve):
                markets.record_own_curve(self._connection, name, self._next_id, own, replace=replace)
            first, last = dates.min(), dates.max()
            overrules_to = max(last, self._reach(source, release) or last) if replace else None
            self._connection.execute(
                "insert into ops.files values (?, ?, ?, ?, ?, ?, ?, null, ?, null)",
                [self._next_id, short_name(name), sha256, source, first, last, self._run_id, overrules_to],
            )
            if (history := HISTORIES.get(type(release))) and not isinstance(own, OwnSeries):
                continuations.absorb_earlier_files(self._connection, history, self._next_id)
            self._next_id += 1
        self._loaded.add(sha256)
        self.n_files += 1
        self.notes += notes

    def finish(self) -> None:
        self._vintages.finish()
        self.notes += markets.lagging_parameters(self._connection)

    def _reach(self, source: str, release: Release) -> datetime | None:
        """The latest date by which a file in use ranks, among those that can hold the same values as ``release``."""
        reach: datetime | None = scalar(
            self._connection,
            """select max(coalesce(overrules_to_date, last_date))::timestamp from ops.files
            where source = ? and withdrawn_run_id is null
                and (source != 'fred' or file_id in (select file_id from raw.series where list_contains(?, series)))""",
            source,
            list(release.values.columns) if isinstance(release, Series) else [],
        )
        return reach

    def _store(self, name: str, release: Release, replace: bool) -> tuple[str, "pd.Series[pd.Timestamp]"]:
        match release:
            case Vintage():
                self.notes += self._vintages.add(name, self._next_id, release, replace=replace)
                return "fred_md", pd.Series(to_dates(release.values.index))
            case GdpVintages():
                self._append("gdp_vintages", release.values)
                return "real_time_gdp", release.values["vintage_month"]
            case Series():
                wide = release.values.reset_index(names="observation_date")
                rows = wide.melt("observation_date", var_name="series").dropna()
                self._append("series", rows)
                return "fred", rows["observation_date"]
            case Indicators():
                indicators.check_name_is_free(self._connection, name, release.source, is_indicator=True)
                notes = indicators.store(self._connection, release, self._next_id, replace=replace)
                self.notes += [f"{name}: {note}" for note in notes]
                return release.source, release.rows["observation_date"]
            case ReleaseDates():
                rows = pd.DataFrame(release.known_dates.items(), columns=["observation_date", "known_date"])
                self._append("release_dates", rows)
                return release.source, rows["observation_date"]
            case Parameters():
                wide = release.values.reset_index(names="quote_date")
                rows = wide.melt("quote_date", var_name="parameter").dropna()
                self._append("curve_parameters", rows)
                return release.source, rows["quote_date"]
            case Quotes():
                return release.source, self._store_quotes(name, release)

    def _store_quotes(self, name: str, quotes: Quotes) -> "pd.Series[pd.Timestamp]":
        other_kind = """select count(*) from raw.curve_quotes join ops.files using (file_id)
            where source = ? and kind != ? and withdrawn_run_id is null"""
        if scalar(self._connection, other_kind, quotes.source, quotes.kind):
            raise CurvehouseError(
                f"{name}: the yields loaded for {quotes.source!r} are not {quotes.kind} yields. "
                "Choose another --source, or withdraw the earlier files."
            )
        columns, rows = np.nonzero(np.isfinite(quotes.yield_pct.T))
        frame = pd.DataFrame(
            {
                "kind": pd.Categorical([quotes.kind]).repeat(len(rows)),
                "maturity_months": quotes.maturity_months[columns],
                "quote_date": quotes.dates[rows].astype("datetime64[s]"),
                "yield_pct": quotes.yield_pct[rows, columns],
            }
        )
        self._append("curve_quotes", frame)
        return frame["quote_date"]

    def _append(self, table: str, frame: pd.DataFrame) -> None:
        append(self._connection, f"raw.{table}", frame.assign(file_id=self._next_id))


def withdraw(connection: Connection, file: str, run_id: int) -> None:
    """Stop using a file, given by id or by name. Its values stay in raw."""
    matches = connection.execute(
        """select sha256, min(file_id) from ops.files
        where withdrawn_run_id is null and (file_id::varchar = ? or file_name = ?) group by 1 order by 2""",
        [file, short_name(file)],
    ).fetchall()
    if len(matches) != 1:
        found = f"Files {', '.join(str(id_) for _, id_ in matches)} are all" if matches else "No file in use is"
        raise CurvehouseError(f"{found} named {file!r}. Give one file_id from marts.files.")
    connection.execute(
        "update ops.files set withdrawn_run_id = ? where sha256 = ? and withdrawn_run_id is null",
        [run_id, matches[0][0]],
    )
    continuations.give_rows_back(connection)
