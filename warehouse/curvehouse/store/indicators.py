"""Land indicators. Each row keeps the day that its file gives it, and stg_indicators dates the revisions."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

import pandas as pd

from curvehouse.errors import CurvehouseError
from curvehouse.sources.own_series import OwnSeries
from curvehouse.sources.releases import Indicators
from curvehouse.store.connections import Connection, append, scalar
from curvehouse.wording import counted

_KEY = ["series", "observation_date"]
_REWRITE = "To rewrite history, load it with --replace."
_PERIODS = {0: "daily or weekly", 1: "monthly", 3: "quarterly", 6: "half-yearly", 12: "yearly"}


def with_loaded_period(connection: Connection, own: OwnSeries) -> OwnSeries:
    query = """select arg_max(period_months, file_id) from ops.indicator_files join ops.files using (file_id)
        where source = ? and withdrawn_run_id is null"""
    return replace(own, period_months=scalar(connection, query, own.name))


def check_name_is_free(connection: Connection, name: str, source: str, *, is_indicator: bool) -> None:
    query = """select count(*) from ops.files where source = ? and withdrawn_run_id is null
        and file_id not in (select file_id from raw.release_dates)
        and (file_id in (select file_id from ops.indicator_files)) != ?"""
    if scalar(connection, query, source, is_indicator):
        raise CurvehouseError(
            f"{name}: {source!r} already names {'a curve' if is_indicator else 'a series'}. Choose another name."
        )


def _revision_date(connection: Connection) -> date:
    """Today, or tomorrow if today's close is loaded, since a forecast may have been made from it."""
    query = """select greatest(?::date, max(last_date) + 1) from ops.files where withdrawn_run_id is null
        and file_id in (select file_id from raw.curve_quotes union select file_id from raw.curve_parameters)"""
    day: date = scalar(connection, query, date.today())
    return day


def _loaded(connection: Connection, source: str) -> pd.DataFrame:
    """By series and date: the day of first publication, and the value in the newest file."""
    query = """select series, observation_date, min(known_date) as known_date,
            last(value order by file_id, known_date) as value
        from raw.indicators join ops.files using (file_id) where source = ? and withdrawn_run_id is null group by all"""
    return connection.execute(query, [source]).df().set_index(_KEY)


def _notes(release: Indicators, loaded: pd.DataFrame, revision_date: date) -> Iterator[str]:
    """How a user's series was dated, and what becomes of a file's claims about the past."""
    arrived = release.rows.sort_values("known_date").groupby(_KEY).agg({"known_date": "first", "value": "last"})
    both = arrived.join(loaded.add_suffix("_loaded"), how="inner")
    dates, loaded_dates = (rows.index.get_level_values("observation_date") for rows in (arrived, loaded))
    n_revised = int((both["value"] != both["value_loaded"]).sum())
    if release.period_months is not None:
        if arrived.index[-1] not in loaded.index:
            yield (
                f"{release.source} is {_PERIODS[release.period_months]}. Its value for {dates[-1]:%Y-%m-%d} "
                f"counts as published on {arrived['known_date'].iloc[-1]:%Y-%m-%d}."
            )
        if (both["known_date"] != both["known_date_loaded"]).any():
            yield f"the values loaded before keep the days of publication that they had. {_REWRITE}"
    if n_revised and dates.max() < loaded_dates.max():
        yield f"it ends before a file that is loaded, which wins on {counted(n_revised, 'value')}. {_REWRITE}"
    elif n_revised:
        yield f"it revises {counted(n_revised, 'value')}, as of {revision_date} unless it gives the day. {_REWRITE}"
    is_filled_in = ~arrived.index.isin(loaded.index) & (dates < loaded_dates.max())
    if release.period_months is not None and is_filled_in.any():
        n_filled = counted(int(is_filled_in.sum()), "value")
        yield f"it adds {n_filled} to the past, which reach past origins only from files loaded together. {_REWRITE}"


def store(connection: Connection, release: Indicators, file_id: int, *, replace: bool) -> list[str]:
    """Returns notes for the user."""
    day, loaded = _revision_date(connection), _loaded(connection, release.source)
    append(connection, "raw.indicators", release.rows.assign(file_id=file_id))
    connection.execute("insert into ops.indicator_files values (?, ?, ?)", [file_id, day, release.period_months])
    return list(_notes(release, loaded.iloc[:0] if replace else loaded, day))
