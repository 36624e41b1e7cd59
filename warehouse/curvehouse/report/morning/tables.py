"""An outlook's rows as tables. They may come with a record, or with what then happened."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from curvehouse.report.morning.records import verdict
from curvehouse.report.morning.screen import Choice
from curvehouse.report.sections import Table, formatted

_COLUMNS = {
    "target": "target",
    "latest_pct": "latest",
    "forecast_pct": "forecast",
    "lower_80_pct": "80% low",
    "upper_80_pct": "80% high",
    "forward_pct": "forward",
    "actual_pct": "outcome",
    "revision_bp": "revised",
    "coverage_80": "band held",
}


def _number(value: Any) -> str:
    return formatted(value, "z.2f")


def _band(row: Any) -> str:
    return "-" if pd.isna(row.lower_80_pct) else f"{row.lower_80_pct:z.2f} to {row.upper_80_pct:z.2f}"


def _grid(title: str, rows: pd.DataFrame) -> Table:
    """A few lines for each target, and a column for each month."""
    lines: dict[str, Callable[[Any], str]] = {
        "forecast (forward)": lambda row: f"{_number(row.forecast_pct)} ({_number(row.forward_pct)})",
        "80% band": _band,
    }
    if "actual_pct" in rows:
        lines["outcome"] = lambda row: _number(row.actual_pct)
    elif rows["relative_rmse"].notna().any():
        lines["past error"] = lambda row: f"{_number(row.relative_rmse)} ({_number(row.relative_rmse_to_forward)})"
    cells = []
    for target, own in rows.groupby("target", sort=False):
        heading = {"target": str(target), "latest": _number(own["latest_pct"].iloc[0])}
        for label, cell in lines.items():
            by_month = {f"{row.target_month:%b %Y}": cell(row) for row in own.itertuples()}
            cells.append(heading | {"at the end of": label} | by_month)
            heading = dict.fromkeys(heading, "")
    return Table(title, pd.DataFrame(cells))


def _one_month(title: str, rows: pd.DataFrame) -> Table:
    shown = rows[[column for column in _COLUMNS if column in rows]].rename(columns=_COLUMNS)
    for label, ratio, p_value in (
        ("against no change", "relative_rmse", "dm_p_value"),
        ("against the forward", "relative_rmse_to_forward", "forward_p_value"),
    ):
        if ratio in rows:
            cells = zip(rows[ratio], rows[p_value], strict=True)
            shown[label] = [f"{_number(own)} {verdict(own, p)}" for own, p in cells]
    return Table(title, shown, {"revised": "+z.0f", "band held": ".0%"})


def forecast_tables(rows: pd.DataFrame, choice: Choice) -> list[Table]:
    yields = f"{choice.basis_or_par.capitalize()} yields in percent"
    if choice.to is None and not choice.shows_all:
        has_record = "relative_rmse" in rows and rows["relative_rmse"].notna().any()
        legend = ". Past error is over that of no change (and of the forward): above 1 is a loss" if has_record else ""
        return [_grid(yields + legend, rows)]
    legend = ". Revisions are in bp, and an error ratio above 1 is a loss" if "revision_bp" in rows else ""
    return [_one_month(f"End of {month:%B %Y}. {yields}{legend}", own) for month, own in rows.groupby("target_month")]
