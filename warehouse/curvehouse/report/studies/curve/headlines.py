"""The forecasts that the page leads with: from the latest close, or else from the newest month end."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from curvehouse.report.morning.latest import latest_screen
from curvehouse.report.morning.screen import Choice
from curvehouse.report.outlook import Outlook
from curvehouse.report.views import OF_MODEL, OF_STUDY


@dataclass(frozen=True)
class Headlines:
    outlook: Outlook
    every_row: pd.DataFrame
    """Every target and month in one basis, under the column names of marts.latest_outlook, and with rmse_pct."""
    cautions: list[str]
    is_from_close: bool
    """False for a model or study that forecasts from month ends alone."""

    @property
    def as_of(self) -> pd.Timestamp:
        return pd.Timestamp(self.every_row["as_of_date"].iloc[0])

    @property
    def basis(self) -> str:
        return str(self.every_row["basis"].iloc[0])

    @property
    def is_simulated(self) -> bool:
        return bool(self.every_row["is_simulated"].any())

    @cached_property
    def market(self) -> "pd.Series[Any]":
        """A curve whose files have all been withdrawn keeps its name, and the usual headlines."""
        rows = self.outlook.query(
            "select title, headline_targets from features.source_conventions where source = $source"
        )
        unknown = {"title": self.outlook.source, "headline_targets": ["2y", "5y", "10y", "30y", "2s10s"]}
        return rows.iloc[0] if len(rows) else pd.Series(unknown)

    @cached_property
    def targets(self) -> list[str]:
        """A study with none of the headline targets leads with its first."""
        own, wanted = self.every_row["target"].unique().tolist(), list(self.market["headline_targets"])
        return [target for target in own if target in wanted] or own[: len(wanted)]

    @property
    def charted_targets(self) -> list[str]:
        return [target for target in ("2y", "10y") if target in self.targets] or self.targets[:1]

    @cached_property
    def months(self) -> list[pd.Timestamp]:
        """The year's end and a year on. Where either is not forecast, or they are one, the nearest others serve."""
        months = [pd.Timestamp(month) for month in sorted(self.every_row["target_month"].unique())]
        start = self.as_of.replace(day=1)
        far = min(months, key=lambda month: abs(month - (start + pd.DateOffset(years=1))))
        sooner = [month for month in months if month < far]
        if not sooner:
            return [far]
        halfway = start + (far - start) / 2
        return [min(sooner, key=lambda month: (month.month != 12 or month == start, abs(month - halfway))), far]

    @property
    def rows(self) -> pd.DataFrame:
        """The headline targets in the headline months."""
        rows = self.every_row
        return rows[rows["target"].isin(self.targets) & rows["target_month"].isin(self.months)]

    def at(self, month: pd.Timestamp) -> pd.DataFrame:
        return self.rows[self.rows["target_month"] == month]


def _from_close(outlook: Outlook) -> pd.DataFrame:
    return outlook.query(
        f"""select latest.*, record.rmse_pct from (from marts.latest_outlook where {OF_STUDY} and basis = 'par') latest
        left join marts.outlook_accuracy as record
            on (record.study, record.source, record.basis, record.target, record.horizon_months)
                = (latest.study, latest.source, latest.basis, latest.target, latest.horizon_months)
            and record.made_at = if(is_month_end, 'month_end', 'mid_month')
        order by sort_order, target_month"""
    )


def _from_month_end(outlook: Outlook) -> pd.DataFrame:
    return outlook.query(
        f"""select outlook.*, 'zero' as basis, last_day(origin_month) as as_of_date, true as is_month_end,
            origin_pct as latest_pct, actual_coverage as coverage_80, tests.dm_p_value as forward_p_value,
            first_origin_month
        from (from marts.outlook where {OF_MODEL}) as outlook
        left join (select horizon_months, target, first_origin_month from marts.accuracy where {OF_MODEL})
            using (horizon_months, target)
        left join (from marts.band_coverage where {OF_MODEL} and coverage = 0.8) using (horizon_months, target)
        left join (from marts.model_comparisons where {OF_MODEL} and benchmark = 'forward') as tests
            using (horizon_months, target)
        order by sort_order, target_month"""
    )


def find_headlines(outlook: Outlook) -> Headlines:
    if screen := latest_screen(outlook, Choice()):
        cautions = filter(None, [screen.age_warning, *screen.cautions])
        return Headlines(outlook, _from_close(outlook), list(cautions), is_from_close=True)
    cautions = filter(None, [outlook.age_warning(), *outlook.cautions()])
    return Headlines(outlook, _from_month_end(outlook), list(cautions), is_from_close=False)
