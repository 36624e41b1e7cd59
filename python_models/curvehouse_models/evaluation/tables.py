"""The comparison tests over long tables of errors, for the dbt Python models."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from curvehouse_models.evaluation.comparison import (
    clark_west,
    diebold_mariano,
    diebold_mariano_hln,
    diebold_mariano_paper,
)

_COLUMNS = {
    "model": "string",
    "benchmark": "string",
    "n_forecasts": "int64",
    "rmse": "Float64",
    "benchmark_rmse": "Float64",
    "dm_statistic": "Float64",
    "dm_p_value": "Float64",
    "hln_p_value": "Float64",
    "paper_p_value": "Float64",
    "cw_p_value": "Float64",
    "untested_reason": "string",
}


def _pairs(cell: pd.DataFrame, horizon: int, benchmark: str | None) -> Iterator[tuple[Any, ...]]:
    """``cell`` has a row for each origin, in order, and a column of errors for each model."""
    columns = zip(cell.columns, cell.to_numpy(dtype=float).T, strict=True)
    errors = {model: own for model, own in columns if np.isfinite(own).any()}
    pairs = [pair for pair in combinations(errors, 2) if benchmark is None or benchmark in pair]
    for first, second in pairs:
        common = np.isfinite(errors[first]) & np.isfinite(errors[second])
        if not common.any():
            continue
        a, b = errors[first][common], errors[second][common]
        tests = [test(b**2 - a**2, horizon) for test in (diebold_mariano, diebold_mariano_hln, diebold_mariano_paper)]
        reason = next((test.reason for test in tests if test.reason), None)
        for sign, model, other, own, theirs in ((1, first, second, a, b), (-1, second, first, b, a)):
            if benchmark in (None, other):
                statistic = None if tests[0].statistic is None else sign * tests[0].statistic
                sizes = len(own), np.sqrt(np.mean(own**2)), np.sqrt(np.mean(theirs**2))
                p_values = (test.p_value for test in (*tests, clark_west(theirs, own, horizon)))
                yield model, other, *sizes, statistic, *p_values, reason


def compare_models(errors: pd.DataFrame, benchmark: str | None = None) -> pd.DataFrame:
    """Compare every model with every other, or with ``benchmark``, on each pair's common origins.

    ``errors`` has the columns model, origin_month and error. Its other columns, horizon_months among them,
    identify a cell.
    """
    keys = [name for name in errors.columns if name not in ("model", "origin_month", "error")]
    wide = errors.pivot(index=[*keys, "origin_month"], columns="model", values="error")
    rows = [
        (*key, *row)
        for key, cell in wide.groupby(keys)
        for row in _pairs(cell, int(cell.index.get_level_values("horizon_months")[0]), benchmark)
    ]
    key_types: dict[str, Any] = {key: "string" if errors[key].dtype.kind == "O" else errors[key].dtype for key in keys}
    return pd.DataFrame(rows, columns=[*keys, *_COLUMNS]).astype(key_types | _COLUMNS)
