"""The path of the funds rate."""

from typing import Any

import pandas as pd

from curvehouse.report.sections import Section, Table

_MOVE_PCT = 0.25
_NEXT_SURVEY_DUE = pd.DateOffset(months=6)
_PATHS = {"priced": "priced", "forecast": "model", "survey": "survey"}


def _cell(row: Any, path: str) -> str:
    rate, ratio = row[f"{path}_pct"], row.get(f"{path}_relative_rmse")
    if pd.isna(rate):
        return "-"
    return f"{rate:z.2f} {(rate - row['funds_pct']) / _MOVE_PCT:+z.1f}" + ("" if pd.isna(ratio) else f" [{ratio:.2f}]")


def _sentences(rows: pd.DataFrame) -> list[str]:
    first: Any = rows.iloc[0]
    sentences = [
        f"The Fed: the funds rate is {first.funds_pct:.2f}%. "
        "The priced path comes from Treasuries, not from futures, and includes a risk premium."
    ]
    ratios = rows.get("forecast_relative_rmse_to_priced", pd.Series()).dropna().map("{:.2f}".format)
    if len(ratios):
        spread = " to ".join(dict.fromkeys([ratios.min(), ratios.max()]))
        sentences.append(f"The model's path has had {spread} times the error of the priced one at these horizons.")
    if first.as_of_date >= first.survey_quarter + _NEXT_SURVEY_DUE:
        sentences.append("The survey is old: a newer one was due by this close, and is not loaded.")
    return sentences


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
    record = " [and past error over that of no change]" if has_record else ""
    title = f"The funds rate in percent, with the 25 bp moves to get there{record}"
    return Section("", _sentences(rows), [Table(title, shown)])
