"""The forecasts with their ranges: across the curve, and through time."""

from typing import Any

import pandas as pd

from curvehouse.report import charts
from curvehouse.report.names import is_yield, model_name, target_name
from curvehouse.report.recession import recession_sentences
from curvehouse.report.sections import Section, Table
from curvehouse.report.studies.curve.chances import chances_table
from curvehouse.report.studies.curve.headlines import Headlines
from curvehouse.report.views import OF_STUDY

_LEVELS = (50, 80, 95)
_YEARS_OF_HISTORY = 3


def range_text(row: Any, level: int) -> str | None:
    lower, upper = getattr(row, f"lower_{level}_pct"), getattr(row, f"upper_{level}_pct")
    return None if pd.isna(lower) else f"{lower:z.2f} to {upper:z.2f}"


def _lines(headlines: Headlines, rows: pd.DataFrame, x: str, levels: tuple[int, ...]) -> list[pd.DataFrame]:
    """The forecast with its ranges, and the forward."""
    ends = {
        f"{level}% {word}": rows[f"{end}_{level}_pct"]
        for level in levels
        for end, word in (("lower", "low"), ("upper", "high"))
    }
    model = headlines.outlook.model
    lines = [pd.DataFrame({"line": model_name(model), x: rows[x], "value": rows["forecast_pct"], **ends})]
    if model != "forward":
        lines.append(pd.DataFrame({"line": model_name("forward"), x: rows[x], "value": rows["forward_pct"]}))
    return lines


def curve_chart(headlines: Headlines) -> charts.Chart | None:
    rows, month = headlines.every_row, headlines.months[-1]
    rows = rows[(rows["target_month"] == month) & rows["target"].map(is_yield)].rename(columns={"target": "Maturity"})
    close = pd.DataFrame({"line": "Actual", "Maturity": rows["Maturity"], "value": rows["latest_pct"]})
    lines = pd.concat([close, *_lines(headlines, rows, "Maturity", (80,))])
    title = f"The curve at the close, and in {month:%B %Y}"
    return charts.lines(title, lines, "%", "Shaded: the 80% range.", height=150)


def _history(headlines: Headlines, target: str) -> pd.DataFrame:
    """Month ends in the basis of the forecasts."""
    values = "select month, value_pct from features.curve_series where source = $source and series = $target"
    if headlines.is_from_close:
        values = f"""select origin_month as month, latest_pct as value_pct
            from results.fits join results.close_backtests as closes using (fingerprint)
            where {OF_STUDY} and step = 'month_end' and basis = 'par'
                and closes.target = $target and closes.horizon_months = 1"""
    return headlines.outlook.query(
        f"""select 'Actual' as line, last_day(month)::timestamp as "Date", value_pct::double as value from ({values})
        where month < date_trunc('month', $day) and month >= $day - interval {_YEARS_OF_HISTORY} year order by month""",
        target=target,
        day=headlines.as_of,
    )


def fan_chart(headlines: Headlines, target: str, height: int = 210) -> charts.Chart | None:
    rows = headlines.every_row[headlines.every_row["target"] == target]
    close = rows["latest_pct"].iloc[0]
    start = {column: close if rows[column].notna().any() else None for column in rows.filter(like="_pct")}
    ahead = pd.concat(
        [
            pd.DataFrame([start], dtype=float).assign(Date=headlines.as_of),
            rows.assign(Date=rows["target_month"] + pd.offsets.MonthEnd(0)),
        ]
    ).drop_duplicates("Date")
    now = pd.DataFrame([{"line": "Actual", "Date": headlines.as_of, "value": close}])
    lines = pd.concat([_history(headlines, target), now, *_lines(headlines, ahead, "Date", _LEVELS)])
    note = "Shaded: the 50%, 80% and 95% ranges."
    return charts.lines(f"{target_name(target)}: past and forecast", lines, "%", note, dates="%d %b %Y", height=height)


def _range_table(headlines: Headlines, month: pd.Timestamp) -> Table:
    rows = headlines.at(month)
    ranges = {f"{level}% range": [range_text(row, level) for row in rows.itertuples()] for level in _LEVELS}
    return Table(f"Ranges for {month:%B %Y}", pd.DataFrame({"Yield, %": rows["target"].map(target_name), **ranges}))


def ranges_section(headlines: Headlines) -> Section:
    tables = [_range_table, chances_table] if headlines.is_from_close else [_range_table]
    return Section(
        "Ranges and probabilities",
        [
            "An 80% range is meant to contain the outcome four times in five. The record, below, says whether it has.",
            " ".join(recession_sentences(headlines.outlook, is_brief=True)),
        ],
        [table(headlines, month) for table in tables for month in headlines.months],
        lambda: [fan_chart(headlines, target) for target in headlines.charted_targets],
    )
