"""Tests against benchmarks for a table of records, for the dbt Python models."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from curvehouse_models.evaluation.comparison import diebold_mariano


def p_values(scores: pd.DataFrame, benchmarks: Sequence[str]) -> pd.DataFrame:
    """Replace each benchmark's column of loss gaps, ``NAME_gaps``, by the default test's ``NAME_p_value``."""
    tested = scores.drop(columns=[f"{name}_gaps" for name in benchmarks])
    for name in benchmarks:
        cells = zip(scores[f"{name}_gaps"], scores["horizon_months"], strict=True)
        found = [diebold_mariano(np.asarray(gaps, dtype=float), horizon).p_value for gaps, horizon in cells]
        tested[f"{name}_p_value"] = pd.array(found, dtype="Float64")
    # DuckDB cannot tell that an empty column of objects is text.
    return tested.astype({name: "string" for name, dtype in tested.dtypes.items() if dtype.kind == "O"})
