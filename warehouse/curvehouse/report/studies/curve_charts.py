"""The two charts that show the forecasts themselves."""

from typing import Any

import pandas as pd

from curvehouse.report.charts import BLUE, INK, ORANGE, Chart, date_axis, drawing
from curvehouse.report.outlook import Outlook


def curve_chart(outlook: Outlook) -> Chart:
    rows = outlook.forecasts
    rows = rows[~rows["target"].str.contains("s")]
    longest = rows[rows["horizon_months"] == rows["horizon_months"].max()]
    first: Any = longest.iloc[0]
    with drawing(
        chart := Chart("The curve today and as forecast", "Shaded: the longest horizon's 80% band."), 3.6
    ) as axes:
        axes.plot(longest["target"], longest["origin_pct"], color=INK, linewidth=2, label=f"{first.origin_month:%b %Y}")
        for shade, (month, own) in enumerate(reversed(list(rows.groupby("target_month"))[-3:])):
            axes.plot(own["target"], own["forecast_pct"], color=BLUE, alpha=1 - 0.35 * shade, label=f"{month:%b %Y}")
        axes.plot(
            longest["target"], longest["forward_pct"], "--", color=ORANGE, label=f"forward, {first.target_month:%b %Y}"
        )
        axes.fill_between(
            longest["target"], longest["lower_80_pct"], longest["upper_80_pct"], color=BLUE, alpha=0.1, linewidth=0
        )
        axes.set_ylabel("zero yield, %")
    return chart


def fan_chart(outlook: Outlook, target: str) -> Chart:
    rows = outlook.forecasts
    rows = rows[rows["target"] == target]
    origin, start = rows["origin_month"].iloc[0], rows["origin_pct"].iloc[0]
    past = outlook.query(
        """select month, value_pct from features.curve_series where source = $source and series = $target
        and month between $origin - interval 4 year and $origin order by month""",
        target=target,
        origin=origin,
    )
    months = pd.DatetimeIndex([origin, *rows["target_month"]])
    with drawing(
        chart := Chart(f"{target}: the last four years and the forecast", "Bands: 50%, 80% and 95%."), 3.6
    ) as axes:
        for level in (95, 80, 50):
            lower, upper = ([start, *rows[f"{end}_{level}_pct"]] for end in ("lower", "upper"))
            axes.fill_between(months, lower, upper, color=BLUE, alpha=0.14, linewidth=0)
        axes.plot(past["month"], past["value_pct"], color=INK, label="month-end")
        axes.plot(months, [start, *rows["forecast_pct"]], color=BLUE, label="forecast")
        axes.plot(months, [start, *rows["forward_pct"]], "--", color=ORANGE, label="forward")
        axes.set_ylabel("%")
        date_axis(axes)
    return chart
