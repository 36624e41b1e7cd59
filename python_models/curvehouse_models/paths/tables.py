"""The draws as a table, for the dbt Python model."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from curvehouse_models.paths.from_close import Paths


def drawn_paths(names: Sequence[str], distributions: Sequence[Sequence[Any]]) -> pd.DataFrame:
    """A row for each distribution, basis, target and month, with its draws in order of path."""
    rows = []
    for values in distributions:
        stored = dict(zip(names, values, strict=True))
        paths = Paths.from_row(stored)
        for basis, draws in paths.in_tenths_of_bp().items():
            for position, target in enumerate(paths.pricer.targets):
                by_month = np.ascontiguousarray(draws[:, :, position].T)
                key = stored["study"], stored["source"], basis, target
                rows += [(*key, month, own) for month, own in zip(paths.months, by_month, strict=True)]
    table = pd.DataFrame(rows, columns=["study", "source", "basis", "target", "target_month", "tenths_of_bp"])
    table["target_month"] = np.array(table["target_month"].tolist(), dtype="datetime64[M]").astype("datetime64[s]")
    return table
