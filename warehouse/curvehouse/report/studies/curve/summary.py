"""The first screen, and the first printed page."""

from typing import Any

import pandas as pd

from curvehouse.report import charts
from curvehouse.report.morning.screen import day_text
from curvehouse.report.names import model_name, target_name
from curvehouse.report.sections import Summary, Table
from curvehouse.report.studies.curve.headlines import Headlines
from curvehouse.report.studies.curve.ranges import curve_chart, fan_chart, range_text
from curvehouse.report.studies.curve.reasons import reason_sentences
from curvehouse.report.studies.curve.record import record_in_brief
from curvehouse.report.views import OF_STUDY, banners


def _table(headlines: Headlines, month: pd.Timestamp) -> Table:
    rows = headlines.at(month)
    shown = pd.DataFrame(
        {
            "Yield, %": rows["target"].map(target_name),
            "Close": rows["latest_pct"],
            "Forecast": rows["forecast_pct"],
            "Forward": rows["forward_pct"],
            "80% range": [range_text(row, 80) for row in rows.itertuples()],
            "Has held": rows["coverage_80"],
        }
    )
    when = "At the end of"
    if month == headlines.as_of.replace(day=1) + pd.DateOffset(years=1):
        when = "In a year, at the end of"
    return Table(f"{when} {month:%B %Y}", shown, {"Has held": ".0%"})


def _fed_chart(policy: pd.DataFrame) -> charts.Chart | None:
    first: Any = policy.iloc[0]
    days = [first.as_of_date, *(policy["target_month"] + pd.offsets.MonthEnd(0))]
    paths = {
        model_name("combined"): [first.funds_pct, *policy["forecast_pct"]],
        model_name("forward"): [first.funds_pct, *policy["priced_pct"]],
    }
    if policy["survey_pct"].notna().any():
        survey = f"Survey of {first.survey_quarter.year} Q{first.survey_quarter.quarter}"
        paths[survey] = [float("nan"), *policy["survey_pct"]]
    rows = pd.concat(pd.DataFrame({"path": name, "Date": days, "rate": rates}) for name, rates in paths.items())
    note = "Forwards come from Treasuries, not from futures, and include a risk premium."
    return charts.lines("The Fed's funds rate", rows, "%", note, dates="%d %b %Y", height=150)


def _fed_sentence(row: Any) -> str:
    survey = "" if pd.isna(row.survey_pct) else f", and surveyed forecasters {row.survey_pct:z.2f}%"
    return (
        f"The Fed: the funds rate is {row.funds_pct:z.2f}%. For {row.target_month:%B %Y} the market prices "
        f"{row.priced_pct:z.2f}%; the model expects {row.forecast_pct:z.2f}%{survey}."
    )


def _title(headlines: Headlines) -> str:
    market = "A simulated bond market" if headlines.is_simulated else headlines.market["title"]
    day = day_text(headlines.as_of) if headlines.is_from_close else f"the end of {headlines.as_of:%B %Y}"
    return f"{market}: the outlook from {day}"


def _subtitle(headlines: Headlines) -> str:
    outlook = headlines.outlook
    yields = "Par yields" if headlines.basis == "par" else "Zero-coupon yields"
    status = "" if headlines.every_row["is_month_end"].all() else ", provisional until the month ends"
    return (
        f"{yields}{status}. A forward is what the market prices for that date. “Has held” is how often that range "
        f"has contained the outcome. 1 bp is 0.01 points. Model: {model_name(outlook.model)}; "
        f"study {outlook.study}; source {outlook.source}."
    )


def summary(headlines: Headlines) -> Summary:
    outlook = headlines.outlook
    sentences = reason_sentences(headlines)
    policy = outlook.query(f"from marts.policy_path where {OF_STUDY} order by target_month")
    if headlines.is_from_close and not policy.empty:
        second = _fed_chart(policy)
        sentences += map(_fed_sentence, policy[policy["target_month"] == headlines.months[-1]].itertuples())
    else:
        second = fan_chart(headlines, headlines.charted_targets[-1], height=150)
    return Summary(
        _title(headlines),
        _subtitle(headlines),
        record_in_brief(headlines),
        [*banners(outlook.connection, outlook.source), *headlines.cautions],
        [_table(headlines, month) for month in headlines.months],
        list(filter(None, [curve_chart(headlines), second])),
        sentences,
    )
