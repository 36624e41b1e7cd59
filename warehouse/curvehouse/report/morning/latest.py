"""The outlook from the latest close, or from the last month end."""

from typing import Any

import pandas as pd

from curvehouse.report.doubts import doubted_day_sentences
from curvehouse.report.morning.fed import fed_section
from curvehouse.report.morning.records import record_sentences
from curvehouse.report.morning.screen import Choice, Screen, age_warning, day_text
from curvehouse.report.morning.tables import forecast_tables
from curvehouse.report.outlook import Outlook
from curvehouse.report.recession import recession_sentences
from curvehouse.report.rounding import gap_bp, whole_parts
from curvehouse.report.sections import Section
from curvehouse.report.views import OF_STUDY, StudyView
from curvehouse.store.close_features import conventions

_REVISION_PARTS = {
    "market_move_bp": "its own move",
    "pricing_revision_bp": "what is priced",
    "momentum_revision_bp": "momentum",
    "economy_revision_bp": "the economy",
}
_GAP_PARTS = {
    "risk_premium_bp": "risk premium",
    "momentum_bp": "momentum",
    "economy_bp": "the economy",
    "lower_bound_bp": "the lower bound",
}


def _parts(row: Any, names: dict[str, str], total_bp: int) -> str:
    rounded = whole_parts([row[column] for column in names], total_bp)
    parts = [f"{name} {bp:+d}" for name, bp in zip(names.values(), rounded, strict=True) if bp]
    return f" ({', '.join(parts)})" if parts else ""


def _distance(bp: int, above: str, below: str, level: str) -> str:
    return level if bp == 0 else f"{abs(bp)} bp {above if bp > 0 else below}"


def headline_sentences(rows: pd.DataFrame) -> list[str]:
    """For the 2y and the 10y in the last month shown, up to a year on: the view, what changed, and why."""
    months = rows.loc[rows["horizon_months"] <= 13, "target_month"]
    last = rows[rows["target_month"] == (months if len(months) else rows["target_month"]).max()]
    led = last[last["target"].isin(["2y", "10y"])]
    sentences = []
    for _, row in (led if len(led) else last.head(1)).iterrows():
        gap = gap_bp(row["forecast_pct"], row["forward_pct"])
        sentences.append(
            f"{row['target']}: {row['latest_pct']:z.2f}% at the close, {row['forecast_pct']:z.2f}% in "
            f"{row['target_month']:%B %Y}, {_distance(gap, 'above', 'below', 'level with')} the forward"
            f"{_parts(row, _GAP_PARTS, gap)}."
        )
        if pd.notna(row["revision_bp"]):
            revision = gap_bp(row["forecast_pct"], row["month_end_forecast_pct"])
            sentences.append(
                f"  That is {_distance(revision, 'higher than', 'lower than', 'the same as')} forecast on "
                f"{day_text(row['month_end_date'])}{_parts(row, _REVISION_PARTS, revision)}."
            )
    return sentences


def _cautions(view: StudyView, rows: pd.DataFrame) -> list[str]:
    row: Any = rows.iloc[0]
    notes = []
    if row.is_stale:
        notes.append(f"These forecasts are stale: their data or settings have changed since. {view.advice}")
    if not row.is_real_time:
        notes.append("These forecasts use revised macro data that was not known at the time.")
    due = row.as_of_date.replace(day=1) - pd.DateOffset(months=1 if row.is_month_end else 2)
    if row.macro_vintage_month < due:
        notes.append(f"The macro data is from vintage {row.macro_vintage_month:%Y-%m}; newer vintages are not loaded.")
    wanted = view.query(f"select target from features.study_targets where {OF_STUDY} order by sort_order")["target"]
    if lacking := [target for target in wanted if target not in set(rows["target"])]:
        notes.append(f"Left out: {', '.join(lacking)} (not quoted at this close, or with too little history).")
    return [*notes, *doubted_day_sentences(view.connection, view.source)]


def _no_fed_path(view: StudyView) -> list[Section]:
    if not conventions(view.connection, view.source).has_us_extras:
        return []
    needs = "the 3-month yield, and FRED's daily funds rate (DFF) for the nine months up to this close"
    return [Section("", [f"There is no path for the Fed, which takes {needs}."])]


def economy_sentences(rows: pd.DataFrame) -> list[str]:
    return ["The economy is US jobs, production and housing."] if rows["economy_bp"].any() else []


def _market_sentences(view: StudyView, rows: pd.DataFrame) -> list[str]:
    """Outside the US: which market this is, and whose economy moves its forecasts."""
    titles = view.query("select title from features.source_conventions where source = $source and currency <> 'USD'")
    return [" ".join([f"{title}.", *economy_sentences(rows)]) for title in titles["title"]]


def latest_screen(view: Outlook, choice: Choice, *, month_end: bool = False) -> Screen | None:
    """None for a model that has no outlook from a day's close, or whose month-end forecasts have gone on without it."""
    close = f"{OF_STUDY} and {'is_last_month_end' if month_end else 'is_latest'}"
    every_row = view.query(
        f"""select * exclude (is_latest, is_last_month_end) from staging.int_close_outlooks
        where {close} and basis = $basis order by sort_order, target_month""",
        basis=choice.basis_or_par,
    )
    if view.model != "combined" or not (every_row["as_of_date"] >= view.forecasts["origin_month"].max()).any():
        return None
    first: Any = every_row.iloc[0]
    rows = choice.select(view, every_row, first.as_of_date)
    policy = view.query(f"from staging.int_policy_paths where {close} order by target_month")
    policy = policy[policy["target_month"].isin(rows["target_month"])]
    status = "a month end" if first.is_month_end else "provisional until the month ends"
    title = (
        f"Outlook from the close of {first.as_of_date:%Y-%m-%d} ({status}): study {view.study}, source {view.source}"
    )
    sections = [
        Section(title, [*_market_sentences(view, rows), *headline_sentences(rows)], forecast_tables(rows, choice)),
        *(_no_fed_path(view) if policy.empty else [fed_section(policy)]),
        Section("", [*record_sentences(rows), *recession_sentences(view, is_brief=not choice.shows_all)]),
    ]
    newest = view.query("select max(quote_date) as day from features.outlook_days where source = $source")["day"][0]
    cautions = _cautions(view, every_row)
    if not month_end and newest > first.as_of_date:
        cautions.insert(0, f"Yields to {newest:%Y-%m-%d} are loaded, but this outlook is from before. {view.advice}")
    end_of_data = newest if month_end and pd.notna(newest) else first.as_of_date
    return Screen(rows, sections, cautions, None if first.is_simulated else age_warning(end_of_data))
