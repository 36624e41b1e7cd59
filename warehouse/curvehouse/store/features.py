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


def _grid(rows: pd.DataFrame, names: Sequence[str] | None = None) -> Grid:
    """``rows`` has a month, a series, and then the value columns."""
    names = tuple(names or sorted(rows["series"].unique()))
    rows = rows[rows["series"].isin(names)]
    months = rows["month"].to_numpy().astype("datetime64[M]").astype(np.int64)
    first = int(months.min()) if len(months) else 0
    values = np.full((months.max(initial=first - 1) - first + 1, len(names), rows.shape[1] - 2), np.nan)
    columns = pd.Index(names).get_indexer(pd.Index(rows["series"]))
    values[months - first, columns] = rows.iloc[:, 2:].to_numpy(dtype=float, na_value=np.nan)
    return first, names, values


def curve_sources(connection: Connection) -> list[str]:
    rows = connection.sql("select distinct source from features.curve_series order by 1").fetchall()
    return [source for (source,) in rows]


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


def _of_vintage(connection: Connection, table: str, columns: str, vintage: int) -> pd.DataFrame:
    query = f"select month, series, {columns} from features.{table} where vintage_month = ?"
    return connection.execute(query, [to_dates(vintage).item().date()]).df()


def macro_lags(connection: Connection, vintage: int) -> Grid:
    return _grid(_of_vintage(connection, "macro_lags", "lag_3, lag_4, lag_5, level_lag_3", vintage))


def macro_series(connection: Connection, vintage: int) -> Grid:
    """Each series' transformed value and its level."""
    return _grid(_of_vintage(connection, "macro_transformed", "transformed_value, value", vintage))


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


def macro_actuals(connection: Connection, vintage: int | None, horizon: int, targets: Sequence[str]) -> Grid:
    """The outcomes in one vintage or, given none, as first released."""
    if vintage is not None:
        return macro_targets(connection, vintage, [horizon], targets)
    query = "select month, series, average_change from features.macro_first_releases where horizon_months = ?"
    return _grid(connection.execute(query, [horizon]).df(), targets)


def _by_maturity(connection: Connection, query: str, parameters: list[object], maturities: Sequence[int]) -> Grid:
    rows = connection.execute(f"{query} and list_contains(?, maturity_months)", [*parameters, list(maturities)]).df()
    return _grid(rows.astype({"series": str}), [str(months) for months in maturities])


def zero_yields(connection: Connection, source: str, maturities: Sequence[int]) -> Grid:
    query = "select month, maturity_months as series, yield_pct from features.zero_yields where source = ?"
    return _by_maturity(connection, query, [source], maturities)


def excess_returns(connection: Connection, source: str, horizon: int, maturities: Sequence[int]) -> Grid:
    query = """select month, maturity_months as series, excess_return_pct from features.excess_returns
        where source = ? and horizon_months = ?"""
    return _by_maturity(connection, query, [source, horizon], maturities)


def cycle_months(connection: Connection) -> tuple[int, dict[str, Floats]]:
    """The first month, and each column of the business-cycle features from there."""
    rows = connection.sql("select month, '' as series, * exclude (month) from features.cycle_months").df()
    first, _, values = _grid(rows, [""])
    return first, dict(zip(rows.columns[2:], values[:, 0].T, strict=True))


def gdp_vintages(connection: Connection) -> dict[int, tuple[Floats, Floats]]:
    """For each vintage of real GDP in order, its quarters' first months and its values."""
    query = """select datediff('month', date '1970-01-01', vintage_month),
        list(datediff('month', date '1970-01-01', quarter) order by quarter), list(value order by quarter)
        from staging.stg_gdp_vintages group by 1 order by 1"""
    return {
        month: (np.array(quarters), np.array(values)) for month, quarters, values in connection.sql(query).fetchall()
    }


def daily_features(connection: Connection, first: date, last: date | None) -> pd.DataFrame:
    """By day: the six features, and then the next day's change."""
    query = """select day, ten_year_pct, bill_pct, ten_year_change_pct, bill_change_pct, spread_pct, volatility_pct,
        next_change_pct from features.daily_features where day >= ? and coalesce(day <= ?, true) order by day"""
    return connection.execute(query, [first, last]).df().set_index("day")
