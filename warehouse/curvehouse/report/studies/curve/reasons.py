"""Why each headline forecast is where it is, and what changed it."""

from typing import Any

import pandas as pd

from curvehouse.report.morning.latest import economy_sentences, headline_sentences
from curvehouse.report.names import driver_name, target_name
from curvehouse.report.rounding import gap_bp, whole_parts
from curvehouse.report.sections import Section, Table
from curvehouse.report.studies.curve.headlines import Headlines
from curvehouse.report.views import OF_STUDY

_OF_GAP = {f"{driver}_bp": driver_name(driver) for driver in ("risk_premium", "momentum", "economy", "lower_bound")}
_OF_REVISION = {
    "market_move_bp": driver_name("market"),
    "pricing_revision_bp": "What is priced",
    "momentum_revision_bp": driver_name("momentum"),
    "economy_revision_bp": driver_name("economy"),
}
_MEANINGS = (
    "The forecast starts from the forwards. The risk premium is the part of the priced move that it does not believe. "
    "Momentum is the last month's change."
)


def _parts_table(title: str, parts: pd.DataFrame, totals: "pd.Series[Any]") -> Table:
    """``parts`` has a row for each target and a column for each reason. Each row is rounded to add up to its total."""
    parts = parts.dropna(how="all").fillna(0)
    parts = parts.loc[:, (parts != 0).any()]
    if parts.empty:
        return Table(title, pd.DataFrame())
    rows = [
        [target_name(str(target)), *whole_parts(own.tolist(), totals[str(target)]), totals[str(target)]]
        for target, own in parts.iterrows()
    ]
    shown = pd.DataFrame(rows, columns=["Yield", *parts.columns, "In all"])
    return Table(title, shown.astype(dict.fromkeys(shown.columns[1:], float)), "+z.0f")


def _gaps(rows: pd.DataFrame, other: str) -> "pd.Series[Any]":
    known = rows.dropna(subset=other)
    return pd.Series(map(gap_bp, known["forecast_pct"], known[other]), known.index)


def _close_tables(rows: pd.DataFrame, month: pd.Timestamp) -> list[Table]:
    return [
        _parts_table(
            f"The forecast for {month:%B %Y} less the forward, bp",
            rows[list(_OF_GAP)].rename(columns=_OF_GAP),
            _gaps(rows, "forward_pct"),
        ),
        _parts_table(
            "Its change since the last month end, bp",
            rows[list(_OF_REVISION)].rename(columns=_OF_REVISION),
            _gaps(rows, "month_end_forecast_pct"),
        ),
    ]


def _month_end_tables(headlines: Headlines, rows: pd.DataFrame, month: pd.Timestamp) -> list[Table]:
    horizon = int(rows["horizon_months"].iloc[0])
    drivers = headlines.outlook.query(
        f"""select target, driver_group, sum(contribution_bp) as contribution, sum(revision_bp) as revision
        from marts.forecast_drivers where {OF_STUDY} and $model = 'combined' and horizon_months = $horizon
        group by all""",
        horizon=horizon,
    )

    def parts(column: str) -> pd.DataFrame:
        wide = drivers.pivot(index="target", columns="driver_group", values=column)
        return wide.reindex(rows.index).rename(columns=driver_name)

    revised = f"Its change since last month's {horizon}-month forecast, bp"
    return [
        _parts_table(f"The change forecast by {month:%B %Y}, bp", parts("contribution"), _gaps(rows, "latest_pct")),
        _parts_table(revised, parts("revision"), rows["revision_bp"].dropna().map(round)),
    ]


def _month_end_sentence(row: Any) -> str:
    sentence = (
        f"{target_name(row.target)}: {row.latest_pct:z.2f}% at the close and {row.forecast_pct:z.2f}% forecast for "
        f"{row.target_month:%B %Y}, a change of {gap_bp(row.forecast_pct, row.latest_pct):+d} bp."
    )
    if pd.isna(row.revision_bp):
        return sentence
    return (
        f"{sentence} The {row.horizon_months}-month forecast has moved {row.revision_bp:+z.0f} bp in a month, "
        f"while the yield itself moved {row.market_move_bp:+z.0f}."
    )


def reason_sentences(headlines: Headlines) -> list[str]:
    """A paragraph for each of two yields. From a close, these are the terminal's own sentences."""
    rows = headlines.at(headlines.months[-1])
    led = rows[rows["target"].isin(headlines.charted_targets)]
    if not headlines.is_from_close:
        return list(map(_month_end_sentence, led.itertuples()))
    named = led.assign(target=led["target"].map(target_name))
    return [" ".join(headline_sentences(own)) for _, own in named.groupby("target", sort=False)]


def reasons_section(headlines: Headlines) -> Section:
    month = headlines.months[-1]
    rows = headlines.at(month).set_index("target")
    if headlines.is_from_close:
        meanings = " ".join([_MEANINGS, *economy_sentences(rows)])
        return Section("What changed, and why", [meanings], _close_tables(rows, month))
    return Section("What changed, and why", tables=_month_end_tables(headlines, rows, month))
