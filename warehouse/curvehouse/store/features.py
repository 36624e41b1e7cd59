"""Read dbt's feature tables as arrays with a row for every calendar month."""

from collections.abc import Sequence
from datetime import date

import numpy as np
import pandas as pd

from curvehouse.sources.releases import Floats
from curvehouse.store.connections import Connection
from curvehouse.store.results import to_dates

Grid = tuple[int, tuple[str, ...], Floats]
"""The first month, the series' names, and values (months, series, columns)."""


def _month_number(column: str) -> str:
    return f"datediff('month', date '1970-01-01', {column})"


_SPAN = f"file_id, {_month_number('first_date')}, {_month_number('last_date')}"


def _grid(rows: pd.DataFrame, names: Sequence[str | int] | None = None) -> Grid:
    """``rows`` has a month, a series, and then the value columns."""
    codes, found = pd.factorize(rows["series"])
    names = tuple(names or sorted(found))
    columns = pd.Index(names).get_indexer(found)[codes]
    is_named = columns >= 0
    months = rows["month"].to_numpy().astype("datetime64[M]").astype(np.int64)[is_named]
    first = int(months.min()) if len(months) else 0
    values = np.full((months.max(initial=first - 1) - first + 1, len(names), rows.shape[1] - 2), np.nan)
    values[months - first, columns[is_named]] = rows.iloc[:, 2:].to_numpy(dtype=float, na_value=np.nan)[is_named]
    return first, tuple(map(str, names)), values


def curve_sources(connection: Connection) -> list[str]:
    rows = connection.sql("select distinct source from features.curve_series order by 1").fetchall()
    return [source for (source,) in rows]


def default_targets(connection: Connection) -> tuple[str, ...]:
    rows = connection.sql("select target from staging.targets where is_default order by sort_order").fetchall()
    return tuple(target for (target,) in rows)


def curve_series(connection: Connection, source: str) -> Grid:
    """Every yield, slope and butterfly that any study needs."""
    query = "select month, series, value_pct from features.curve_series where source = ?"
    return _grid(connection.execute(query, [source]).df())


def curve_lags(connection: Connection, source: str) -> Grid:
    """The predictors at lags 0 to 5. They are the same whatever a study's targets."""
    names = connection.sql("select target from staging.targets order by sort_order").fetchall()
    query = "select month, series, lag_0, lag_1, lag_2, lag_3, lag_4, lag_5 from features.curve_lags where source = ?"
    return _grid(connection.execute(query, [source]).df(), [name for (name,) in names])


def curve_outcomes(connection: Connection, source: str, targets: Sequence[str]) -> dict[int, Grid]:
    """By horizon, each target's change and its forward."""
    query = """select month, target as series, change_pct, forward_pct, horizon_months
        from (from features.curve_forwards where source = $1)
        left join (from features.curve_targets where source = $1) using (month, target, horizon_months)"""
    rows = connection.execute(query, [source]).df()
    horizons = rows.pop("horizon_months").to_numpy()
    return {int(horizon): _grid(rows[horizons == horizon], targets) for horizon in np.unique(horizons)}


def curve_files(connection: Connection, source: str) -> list[tuple[int, int, int]]:
    """Each file whose quotes close a month, with the first and the last such month."""
    query = f"select {_SPAN} from features.file_spans where is_month_end and name = ?"
    return connection.execute(query, [source]).fetchall()


def economy_files(connection: Connection, series: Sequence[str]) -> list[tuple[int, int, int]]:
    """Each file that supplies one of these series, with the first and the last month that it does."""
    query = f"select {_SPAN} from features.file_spans where not is_month_end and list_contains(?, name)"
    return connection.execute(query, [list(series)]).fetchall()


def vintage_editions(connection: Connection) -> dict[int, tuple[int, int]]:
    """For each FRED-MD vintage in order, a digest of the edition in force, and its file."""
    query = f"select {_month_number('vintage_month')}, content, file_id from staging.stg_vintages order by 1"
    return {month: (content, file_id) for month, content, file_id in connection.sql(query).fetchall()}


def indicator_releases(connection: Connection, series: str) -> pd.DataFrame:
    query = """select known_date, observation_date, value, file_id from features.indicators
        where series = ? order by known_date, observation_date"""
    return connection.execute(query, [series]).df()


def _of_vintage(connection: Connection, table: str, columns: str, vintage: int) -> pd.DataFrame:
    query = f"select month, series, {columns} from features.{table} where vintage_month = ?"
    return connection.execute(query, [to_dates(vintage).item().date()]).df()


def macro_lags(connection: Connection, vintage: int) -> Grid:
    return _grid(_of_vintage(connection, "macro_lags", "lag_3, lag_4, lag_5, level_lag_3", vintage))


def macro_series(connection: Connection, vintage: int) -> Grid:
    """Each series' transformed value and its level."""
    return _grid(_of_vintage(connection, "macro_transformed", "transformed_value, value", vintage))


def macro_values(connection: Connection, vintage: int, series: Sequence[str]) -> Grid:
    """A few series, untransformed."""
    listed = ", ".join("?" for _ in series)
    query = f"select month, series, value from staging.stg_macro where vintage_month = ? and series in ({listed})"
    return _grid(connection.execute(query, [to_dates(vintage).item().date(), *series]).df(), series)


def macro_block(connection: Connection, vintage: int, block: str, series: Sequence[str]) -> Grid:
    """The X block's lags, or the MARX block's moving averages."""
    columns = "columns('^lag_')" if block == "X" else "columns('^marx_')"
    return _grid(_of_vintage(connection, "macro_marx", columns, vintage), series)


def macro_targets(connection: Connection, vintage: int, horizons: Sequence[int], targets: Sequence[str]) -> Grid:
    """Each target's average monthly change over each horizon."""
    columns = ", ".join(f"max(average_change) filter (horizon_months = {int(h)}) as h{int(h)}" for h in horizons)
    query = f"""select month, series, {columns} from features.macro_targets
        where vintage_month = ? and horizon_months in ({", ".join(str(int(h)) for h in horizons)}) group by all"""
    return _grid(connection.execute(query, [to_dates(vintage).item().date()]).df(), targets)


def macro_first_releases(connection: Connection, last_vintage: int, horizon: int, targets: Sequence[str]) -> Grid:
    """The outcomes as first released, in the vintages up to this one."""
    query = """select month, series, average_change from features.macro_first_releases
        where horizon_months = ? and vintage_month <= ?"""
    return _grid(connection.execute(query, [horizon, to_dates(last_vintage).item().date()]).df(), targets)


def zero_yields(connection: Connection, source: str, longest: int) -> Grid:
    """At every maturity from one month to ``longest``."""
    query = "select month, maturity_months as series, yield_pct from features.zero_yields where source = ?"
    return _grid(connection.execute(query, [source]).df(), range(1, longest + 1))


def excess_returns(connection: Connection, source: str, horizon: int, maturities: Sequence[int]) -> Grid:
    query = """select month, maturity_months as series, excess_return_pct from features.excess_returns
        where source = ? and horizon_months = ?"""
    return _grid(connection.execute(query, [source, horizon]).df(), maturities)


def cycle_months(connection: Connection) -> tuple[int, dict[str, Floats]]:
    """The first month, and each column of the business-cycle features from there."""
    rows = connection.sql("select month, '' as series, * exclude (month) from features.cycle_months").df()
    first, _, values = _grid(rows, [""])
    return first, dict(zip(rows.columns[2:], values[:, 0].T, strict=True))


def gdp_vintages(connection: Connection) -> dict[int, tuple[Floats, Floats]]:
    """For each vintage of real GDP in order, its quarters' first months and its values."""
    query = f"""select {_month_number("vintage_month")},
        list({_month_number("quarter")} order by quarter), list(value order by quarter)
        from staging.stg_gdp_vintages group by 1 order by 1"""
    return {
        month: (np.array(quarters), np.array(values)) for month, quarters, values in connection.sql(query).fetchall()
    }


def daily_features(connection: Connection, first: date) -> pd.DataFrame:
    """By day: the six features, and then the next day's change."""
    query = """select day, ten_year_pct, bill_pct, ten_year_change_pct, bill_change_pct, spread_pct, volatility_pct,
        next_change_pct from features.daily_features where day >= ? order by day"""
    return connection.execute(query, [first]).df().set_index("day")
