"""The path of the funds rate."""

from typing import Any

import pandas as pd

from curvehouse.report.sections import Section, Table

_MOVE_PCT = 0.25
_PATHS = {"priced": "priced", "forecast": "model", "survey": "survey"}


def _cell(row: Any, path: str) -> str:
    rate, ratio = row[f"{path}_pct"], row.get(f"{path}_relative_rmse")
    if pd.isna(rate):
        return "-"
    return f"{rate:z.2f} {(rate - row['funds_pct']) / _MOVE_PCT:+z.1f}" + ("" if pd.isna(ratio) else f" [{ratio:.2f}]")


def fed_section(rows: pd.DataFrame) -> Section:
    """``rows`` are the months to show, with the columns of marts.policy_path. The record may be absent."""
    first: Any = rows.iloc[0]
    labels = {path: label for path, label in _PATHS.items() if rows[f"{path}_pct"].notna().any()}
    if "survey" in labels:
        labels["survey"] = f"survey of {first.survey_quarter.year} Q{first.survey_quarter.quarter}"
    cells = pd.DataFrame(
        [{label: _cell(row, path) for path, label in labels.items()} for _, row in rows.iterrows()],
        index=pd.Index(rows["target_month"].dt.strftime("%b %Y"), name="at the end of"),
    )
    is_wide = len(rows) <= 5
    shown = cells.T.rename_axis(index="at the end of").reset_index() if is_wide else cells.reset_index()
    has_record = rows.filter(like="relative_rmse").notna().any(axis=None)
    title = (
        f"The Fed: the funds rate, now {first.funds_pct:.2f}%, and the 25 bp moves to get there"
        f"{' [past error over that of no change]' if has_record else ''}.\n"
        "The priced path comes from Treasuries, not from futures, and includes a risk premium"
    )
    return Section("", tables=[Table(title, shown)])
