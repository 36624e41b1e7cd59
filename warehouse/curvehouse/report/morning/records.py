"""A track record in plain words."""

from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

BENCHMARKS = {
    "no change": ("relative_rmse", "dm_p_value"),
    "the forwards": ("relative_rmse_to_forward", "forward_p_value"),
}
"""The columns of each one's error ratio and p-value."""
_SIGNIFICANCE = 0.05
_LEAST_LEAD = 0.97


def verdict(relative_rmse: Any, p_value: Any) -> str:
    """Only a lead that passes the test is a win, and a slight one that fails it is a tie. Any loss is a loss."""
    if pd.isna(relative_rmse):
        return "no record"
    ratio, is_clear = round(relative_rmse, 2), pd.notna(p_value) and p_value < _SIGNIFICANCE
    if ratio > 1:
        return "loses clearly" if is_clear else "loses"
    if ratio < 1 and is_clear:
        return "wins clearly"
    return "ahead" if ratio <= _LEAST_LEAD else "level"


def tally(ratios: "pd.Series[float]", p_values: "pd.Series[float]") -> str:
    """Such as "wins clearly in 2, is level in 9 and loses in 1"."""
    counts = Counter(map(verdict, ratios, p_values))
    phrases = {
        "wins clearly": "wins clearly in {}",
        "ahead": "is ahead in {} by what could be luck",
        "level": "is level in {}",
        "loses": "loses in {}",
        "loses clearly": "loses clearly in {}",
    }
    *first, last = [phrase.format(counts[word]) for word, phrase in phrases.items() if counts[word]] or ["is untested"]
    return f"{', '.join(first)} and {last}" if first else last


def _comparison(rows: pd.DataFrame, ratio: str, benchmark: str) -> str:
    rows = rows[rows[ratio] > 0]
    if rows.empty:
        return f"has no record against {benchmark}"
    squares = rows["n_forecasts"] * rows["rmse_pct"] ** 2
    pooled = round(float(np.sqrt(squares.sum() / (squares / rows[ratio] ** 2).sum())), 2)
    percent = round(100 * (pooled - 1))
    if verdict(pooled, None) == "level":
        return f"was level with {benchmark}"
    if percent > 0:
        return f"lost to {benchmark} (errors {percent}% larger)"
    return f"was ahead of {benchmark} (errors {-percent}% smaller)"


def pooled_record(rows: pd.DataFrame) -> str:
    """Against both benchmarks, with the squared errors of every row added up."""
    return " and ".join(_comparison(rows, ratio, benchmark) for benchmark, (ratio, _) in BENCHMARKS.items())


def record_sentences(rows: pd.DataFrame) -> list[str]:
    """About these very rows of the outlook."""
    made = "month-end" if rows["is_month_end"].iloc[0] else "mid-month"
    scored = rows.dropna(subset=["relative_rmse"])
    if scored.empty:
        return [f"There is no record yet: no {made} forecast of this curve has been scored."]
    sentences = [
        f"The record is of {made} forecasts since {scored['first_origin_month'].min():%B %Y}, backtested. "
        f"Of the {len(scored)} above that have one:",
        f"against no change, the model {tally(scored['relative_rmse'], scored['dm_p_value'])};",
        f"against the forwards, it {tally(scored['relative_rmse_to_forward'], scored['forward_p_value'])}.",
    ]
    if not (held := scored["coverage_80"].dropna()).empty:
        spread = f"{held.min():.0%} to {held.max():.0%}" if held.min() < held.max() else f"{held.min():.0%}"
        sentences.append(f"Their 80% bands have held {spread} of outcomes.")
    return sentences
