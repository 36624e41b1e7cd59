"""Read dbt's feature tables as arrays with a row for every calendar month."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from curvehouse.sources.releases import Floats
from curvehouse.store.connections import Connection
from curvehouse.store.results import to_dates

Grid = tuple[int, tuple[str, ...], Floats]
"""The first month, the series' names, and values (months, series, columns)."""


def _grid(rows: pd.DataFrame, names: Sequence[str] | None = None) -> Grid:
    """``rows`` has a month, a series, and then the value columns."""
    names = tuple(names or sorted(rows["series"].unique()))
    months = rows["month"].to_numpy().astype("datetime64[M]").astype(np.int64)
    first = int(months.min()) if len(months) else 0
    values = np.full((months.max(initial=first - 1) - first + 1, len(names), rows.shape[1] - 2), np.nan)
    columns = pd.Index(names).get_indexer(pd.Index(rows["series"]))
    values[months - first, columns] = rows.iloc[:, 2:].to_numpy(dtype=float, na_value=np.nan)
    return first, names, values


def curve_sources(connection: Connection) -> list[str]:
    return [source for (source,) in connection.sql("select distinct source from features.curve_series order by 1").fetchall()]


def curve_lags(connection: Connection, source: str) -> Grid:
    """Every yield, slope and curvature, at lags 0 to 5."""
    names = connection.sql("select series from features.series_legs group by 1 order by min(sort_order)").fetchall()
    query = "select month, series, lag_0, lag_1, lag_2, lag_3, lag_4, lag_5 from features.curve_lags where source = ?"
    return _grid(connection.execute(query, [source]).df(), [name for (name,) in names])


def curve_outcomes(connection: Connection, source: str, horizon: int, targets: Sequence[str]) -> Grid:
    """Each target's change over the horizon, and its forward."""
    query = """select month, target as series, change_pct, forward_pct
        from (from features.curve_forwards where source = $1 and horizon_months = $2)
        left join (from features.curve_targets where source = $1 and horizon_months = $2) using (month, target)"""
    return _grid(connection.execute(query, [source, horizon]).df(), targets)


def vintage_contents(connection: Connection) -> dict[int, int]:
    """For each FRED-MD vintage in order, a digest of the edition in force."""
    query = "select datediff('month', date '1970-01-01', vintage_month), content from staging.stg_vintages order by 1"
    return dict(connection.sql(query).fetchall())


def macro_lags(connection: Connection, vintage: int) -> Grid:
    query = "select month, series, lag_3, lag_4, lag_5 from features.macro_lags where vintage_month = ?"
    return _grid(connection.execute(query, [to_dates(vintage).item().date()]).df())
