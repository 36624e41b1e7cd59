"""The outlook and the status, as text."""

from typing import Any

import pandas as pd

from curvehouse.report.outlook import Outlook, banners, find_outlook, verdict
from curvehouse.report.query import text_table
from curvehouse.store.connections import Connection

_COLUMNS = {
    "origin": ("origin_pct", ".2f"),
    "latest": ("latest_close_pct", ".2f"),
    "forecast": ("forecast_pct", ".2f"),
    "80% low": ("lower_80_pct", ".2f"),
    "80% high": ("upper_80_pct", ".2f"),
    "par": ("par_equivalent_pct", ".2f"),
    "vs fwd": ("gap_to_forward_bp", "+z.0f"),
    "revised": ("revision_bp", "+z.0f"),
    "RMSE/RW": ("relative_rmse", ".2f"),
    "p": ("dm_p_value", ".2f"),
}


def _number(value: Any, spec: str) -> str:
    return "-" if pd.isna(value) else format(value, spec)


def _horizon_table(rows: pd.DataFrame) -> str:
    cells = [
        (
            row["target"],
            *(_number(row[column], spec).rjust(max(len(title), 5)) for title, (column, spec) in _COLUMNS.items()),
            verdict(row["relative_rmse"], row["dm_p_value"]),
        )
        for row in rows.to_dict("records")
    ]
    return text_table(["target", *(title.rjust(5) for title in _COLUMNS), "record"], cells)


def _model_text(outlook: Outlook) -> list[str]:
    rows = outlook.forecasts
    first = rows.iloc[0]
    lines = [
        *outlook.cautions(),
        f"Outlook from origin {first.origin_month:%Y-%m}: study {outlook.study}, source {outlook.source}, model {outlook.model}",
        "",
        *outlook.headline(),
    ]
    for horizon, group in rows.groupby("horizon_months"):
        ahead = f"{horizon} month{'s' * (horizon != 1)} ahead ({group['target_month'].iloc[0]:%Y-%m})"
        lines += ["", ahead, _horizon_table(group)]
    close = rows["latest_close_date"].max()
    return [
        *lines,
        "",
        "Zero yields in percent. origin: the month-end value, which is the random walk's forecast."
        + (f" latest: the close on {close:%Y-%m-%d}." if pd.notna(close) else ""),
        "par: the forecast as a par yield. vs fwd: forecast less forward, in bp. revised: change since the last origin, in bp.",
        "RMSE/RW: past error over the random walk's, so above 1 is a loss. p: Diebold-Mariano.",
    ]


def outlook_text(
    connection: Connection, study: str | None = None, source: str | None = None, model: str | None = None
) -> str:
    outlook = find_outlook(connection, study, source, model)
    body = _model_text(outlook) if outlook else ["There are no curve forecasts yet. Run `curvehouse refresh`."]
    return "\n".join([*banners(connection), *body])


def query_text(connection: Connection, query: str, *parameters: object) -> str:
    result = connection.execute(query, list(parameters))
    return text_table([column[0] for column in result.description], result.fetchall())


def status_text(connection: Connection) -> str:
    sources = """select source, n_files as files, last_date as data_to,
        coalesce(strftime(newest_month, '%Y-%m'), '') as newest_complete_month_or_vintage,
        current_date - last_date as days_old, loaded_at from marts.freshness order by 1"""
    studies = """select study, source, strftime(max(origin_month), '%Y-%m') as newest_origin, count(*) as fits,
        count(*) filter (is_stale) as stale, any_value(is_monthly or study = 'live' and source = 'treasury') as monthly
        from results.studies join results.fits using (study, source) group by all order by all"""
    runs = """select run_id, command, started_at as started_utc, datediff('second', started_at, finished_at) as seconds,
        n_files as files_loaded, n_fitted as fitted from ops.runs order by run_id desc limit 5"""
    sections = {"Sources": sources, "Studies": studies, "Last runs": runs}
    return "\n\n".join([*banners(connection), *(f"{title}\n{query_text(connection, query)}" for title, query in sections.items())])
