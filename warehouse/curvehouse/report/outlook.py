"""One model's outlook and the plain sentences about it, shared by the terminal and the report."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from curvehouse.errors import CurvehouseError
from curvehouse.markets import US_CURVE
from curvehouse.report.doubts import doubted_day_sentences
from curvehouse.report.morning.records import pooled_record, tally, verdict
from curvehouse.report.morning.screen import age_warning
from curvehouse.report.rounding import gap_bp
from curvehouse.report.sections import Table
from curvehouse.report.views import AT_LISTED_HORIZONS, OF_MODEL, OF_STUDY, StudyView
from curvehouse.store.connections import Connection, scalar

_PREFERRED_MODELS = ["combined", "direct_rf_x", "direct_rf"]
_COLUMNS = {
    "target": "target",
    "origin_pct": "origin",
    "latest_close_pct": "latest",
    "forecast_pct": "forecast",
    "lower_80_pct": "80% low",
    "upper_80_pct": "80% high",
    "par_equivalent_pct": "par",
    "gap_to_forward_bp": "vs fwd",
    "revision_bp": "revised",
    "relative_rmse": "RMSE/RW",
    "dm_p_value": "p",
}


@dataclass(frozen=True)
class Outlook(StudyView):
    model: str

    def rows(self, mart: str, order: str = "all") -> pd.DataFrame:
        return self.query(f"from marts.{mart} where {OF_MODEL} order by {order}")

    @cached_property
    def forecasts(self) -> pd.DataFrame:
        """At the horizons that every model of the study shares."""
        return self.query(
            f"from marts.outlook where {OF_MODEL} and {AT_LISTED_HORIZONS} order by horizon_months, sort_order"
        )

    def tables(self, forecasts: pd.DataFrame | None = None) -> list[Table]:
        tables = []
        for horizon, rows in (self.forecasts if forecasts is None else forecasts).groupby("horizon_months"):
            record = list(map(verdict, rows["relative_rmse"], rows["dm_p_value"]))
            title = f"{horizon} month{'' if horizon == 1 else 's'} ahead: {rows['target_month'].iloc[0]:%Y-%m}"
            shown = rows[list(_COLUMNS)].rename(columns=_COLUMNS).assign(record=record)
            tables.append(Table(title, shown, {"vs fwd": "+z.0f", "revised": "+z.0f"}))
        return tables

    def legend(self) -> list[str]:
        close = self.forecasts["latest_close_date"].max()
        latest = f" latest: the close on {close:%Y-%m-%d}." if pd.notna(close) else ""
        return [
            f"Zero yields in percent. origin: the month-end value, which is the random walk's forecast.{latest}",
            "par: the forecast as a par yield. vs fwd: less the forward, in bp. revised: since last month, in bp.",
            "RMSE/RW: past error over the random walk's, so above 1 is a loss. p: Diebold-Mariano.",
        ]

    def age_warning(self) -> str | None:
        """About the newest yields loaded, since a month-end forecast is not old until the next month has ended."""
        close = self.forecasts["latest_close_date"].max()
        return None if pd.isna(close) or self.forecasts["is_simulated"].any() else age_warning(close)

    def cautions(self) -> list[str]:
        """What a reader must know before the numbers."""
        rows, notes = self.forecasts, []
        origin = rows["origin_month"].iloc[0]
        newest = scalar(self.connection, "select max(newest_month) from marts.freshness where source = ?", self.source)
        if newest is not None and pd.Timestamp(newest) > origin:
            notes.append(
                f"Data to {newest:%Y-%m} is loaded, but these forecasts are from {origin:%Y-%m}. {self.advice}"
            )
        if rows["is_stale"].any():
            notes.append(f"These forecasts are stale: their data or settings have changed since. {self.advice}")
        if not rows["is_real_time"].all():
            notes.append("These forecasts use revised macro data that was not known at the time.")
        vintage = rows["macro_vintage_month"].min()
        if pd.notna(vintage) and vintage < origin - pd.DateOffset(months=1):
            notes.append(f"The macro data is from vintage {vintage:%Y-%m}; newer vintages are not loaded.")
        if not rows["is_simulated"].any() and pd.Timestamp.now() >= origin + pd.DateOffset(months=2):
            notes.append(f"These forecasts start from the end of {origin:%B %Y}, which is more than a month ago.")
        return [*notes, *doubted_day_sentences(self.connection, self.source), *self._left_out()]

    def _left_out(self) -> list[str]:
        """One sentence for each reason, naming the targets, the models, or both."""
        reasons = self.query(
            f"""select reason, list(distinct model order by model) as models,
                list(distinct target order by target) as targets
            from marts.left_out where {OF_STUDY} group by 1 order by 1"""
        )
        shown = self.query(f"select distinct model, target from marts.outlook where {OF_STUDY}")
        sentences = []
        for reason, models, targets in reasons.itertuples(index=False):
            if list(targets) == ["recession"]:
                what = f"the recession probit{'s' if len(models) > 1 else ''} {', '.join(models)}"
            elif set(shown["target"]) <= set(targets):
                what = ", ".join(models)
            elif set(shown["model"]) <= set(models):
                what = ", ".join(targets)
            else:
                what = f"{', '.join(targets)} from {', '.join(models)}"
            sentences.append(f"Left out: {what} ({reason}).")
        return sentences

    def headline(self) -> list[str]:
        rows = self.forecasts
        horizon = rows["horizon_months"].max()
        longest = rows[rows["horizon_months"] == horizon].set_index("target")
        bands = self.rows("band_coverage")
        held = bands[(bands["coverage"] == 0.8) & (bands["horizon_months"] == horizon)].set_index("target")
        sentences = []
        for target in [name for name in ("2y", "10y") if name in longest.index] or longest.index[:1]:
            row: Any = longest.loc[target]
            change = gap_bp(row.forecast_pct, row.origin_pct)
            move = f"{abs(change)} bp {'above' if change > 0 else 'below'}" if change else "level with"
            band = f", with an 80% band of {row.lower_80_pct:.2f}% to {row.upper_80_pct:.2f}%"
            if target in held.index:
                band += f" that has held {held['actual_coverage'][target]:.0%} of outcomes"
            sentences.append(
                f"The {target} zero yield is forecast at {row.forecast_pct:.2f}% in {row.target_month:%B %Y}, "
                f"{move} its {row.origin_pct:.2f}% at the end of "
                f"{row.origin_month:%B %Y}{band if pd.notna(row.lower_80_pct) else ''}."
            )
        scored = rows.dropna(subset="relative_rmse")
        if scored.empty:
            return [*sentences, "There is no track record yet."]
        first = self.rows("accuracy")["first_origin_month"].min()
        return [
            *sentences,
            f"In a backtest since {first:%B %Y} this model {pooled_record(scored)}.",
            f"Of {len(scored)} targets and horizons, against no change it "
            f"{tally(scored['relative_rmse'], scored['dm_p_value'])}.",
        ]


def find_outlook(
    connection: Connection,
    study: str | None = None,
    source: str | None = None,
    model: str | None = None,
    preferred: Sequence[str] = (),
) -> Outlook | None:
    """The best match: by default the combined forecast of the live study on Treasury yields."""
    available = connection.execute(
        """select distinct study, source, model from marts.outlook order by study != 'live', study,
        source != ?, source, list_position(?, model) nulls last, model = 'random_walk', model""",
        [US_CURVE, [*sorted(preferred, key=lambda name: name not in _PREFERRED_MODELS[:1]), *_PREFERRED_MODELS]],
    ).fetchall()
    for position, (option, wanted) in enumerate({"study": study, "source": source, "model": model}.items()):
        choices = dict.fromkeys(row[position] for row in available)
        if wanted is not None and wanted not in choices:
            raise CurvehouseError(
                f"There is no outlook for the {option} {wanted!r}. Choose from: {', '.join(choices) or 'none'}."
            )
        available = [row for row in available if wanted in (None, row[position])]
    return Outlook(connection, *available[0]) if available else None
