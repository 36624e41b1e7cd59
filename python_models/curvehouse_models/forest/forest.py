"""Breiman's (2001) regression forest, on either engine."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from curvehouse_models.arrays import Floats
from curvehouse_models.forest.splits import rank_columns
from curvehouse_models.forest.together import tree_predictions_together
from curvehouse_models.forest.trees import impurity_importance, tree_predictions
from curvehouse_models.forest.vectors import LANES

# Weights and targets share 32 bits in the kernel, and a row's place takes 16.
MAX_ROWS = 16_000
# Fewer forests than this are grown sooner one by one.
_FEWEST_TOGETHER = 8


@dataclass(frozen=True)
class ForestSettings:
    trees: int = 500
    min_leaf: int = 5
    engine: Literal["numba", "sklearn"] = "numba"
    importance_trees: int = 3


def _groups(m: Sequence[int]) -> Iterator[list[int]]:
    """The positions that share an m, no more at a time than there are lanes."""
    for size in set(m):
        positions = [position for position, own in enumerate(m) if own == size]
        for start in range(0, len(positions), LANES):
            yield positions[start : start + LANES]


class Forest:
    """Forests on the columns of ``x`` (n, P), which are ranked once and shared by every target."""

    def __init__(self, x: Floats, settings: ForestSettings) -> None:
        if len(x) > MAX_ROWS:
            raise ValueError(f"A forest takes at most {MAX_ROWS} rows, not {len(x)}.")
        self.x, self._settings, self._columns = x, settings, rank_columns(x)

    def predict(self, y: Floats, query: Floats, m: int, *, seed: int) -> float:
        """Train on ``y`` (n,) with ``m`` candidate columns a split, and predict ``query`` (P,)."""
        settings = self._settings
        if settings.engine == "sklearn":
            return float(self._sklearn(y, settings.trees, m, seed).predict(query[None])[0])
        y, row = np.ascontiguousarray(y), query.astype(np.float32)
        return float(tree_predictions(self._columns, y, row, settings.trees, m, settings.min_leaf, seed).mean())

    def predict_each(self, labels: Floats, query: Floats, m: Sequence[int], *, seeds: Sequence[int]) -> Floats:
        """A forest for each of ``labels`` (n, R), with its own ``m``. Those grown together use the first one's seed."""
        settings, predictions = self._settings, np.empty(len(m))
        for group in _groups(m):
            if settings.engine == "sklearn" or len(group) < _FEWEST_TOGETHER:
                predictions[group] = [self.predict(labels[:, i], query, m[i], seed=seeds[i]) for i in group]
                continue
            row, first = query.astype(np.float32), group[0]
            predictions[group] = tree_predictions_together(
                self._columns, labels[:, group], row, settings.trees, m[first], settings.min_leaf, seeds[first]
            ).mean(axis=0)
        return predictions

    def importance(self, y: Floats, m: int, *, seed: int) -> Floats:
        """Impurity importance (P,), from a few whole trees."""
        settings = self._settings
        if settings.engine == "sklearn":
            return np.asarray(self._sklearn(y, settings.importance_trees, m, seed).feature_importances_)
        y = np.ascontiguousarray(y)
        return impurity_importance(self._columns, y, settings.importance_trees, m, settings.min_leaf, seed)

    def _sklearn(self, y: Floats, trees: int, m: int, seed: int) -> Any:
        from sklearn.ensemble import RandomForestRegressor

        return RandomForestRegressor(
            trees, min_samples_leaf=self._settings.min_leaf, max_features=m, random_state=seed % 2**32
        ).fit(self.x, y)
