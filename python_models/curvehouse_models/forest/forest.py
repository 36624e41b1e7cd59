"""Breiman's (2001) regression forest, on either engine."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from curvehouse_models.arrays import Floats, Ints
from curvehouse_models.forest.splits import rank_columns
from curvehouse_models.forest.together import mark_cuts, tree_predictions_together
from curvehouse_models.forest.trees import impurity_importance, tree_predictions

# Weights and targets share 32 bits in the kernel, and a row's place takes 16.
MAX_ROWS = 16_000
# A target's trees grow more alike, the more lanes they fill and the fewer columns they are offered.
# Below this value of targets * m / P, each forest is grown alone.
_LEAST_TOGETHER = 1 / 8


@dataclass(frozen=True)
class ForestSettings:
    trees: int = 500
    min_leaf: int = 5
    engine: Literal["numba", "sklearn"] = "numba"
    importance_trees: int = 3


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
        for size in set(m):
            group = [position for position, own in enumerate(m) if own == size]
            if settings.engine == "sklearn" or len(group) * size < _LEAST_TOGETHER * len(query):
                predictions[group] = [self.predict(labels[:, i], query, size, seed=seeds[i]) for i in group]
            else:
                predictions[group] = self._predict_together(labels[:, group], query, size, seeds[group[0]])
        return predictions

    @cached_property
    def _marks(self) -> Ints:
        return mark_cuts(self._columns)

    def _predict_together(self, labels: Floats, query: Floats, m: int, seed: int) -> Floats:
        trees, min_leaf, row = self._settings.trees, self._settings.min_leaf, query.astype(np.float32)
        by_tree = tree_predictions_together(self._columns, self._marks, labels, row, trees, m, min_leaf, seed)
        return np.asarray(by_tree.mean(axis=0))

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
