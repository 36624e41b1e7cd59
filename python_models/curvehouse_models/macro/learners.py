"""The five learners. Each has two scale-free settings, chosen by five-fold cross-validation on a grid.

A learner's one method returns predictions along a path of its second setting (penalties, or step counts),
so one fit for each fold and value of the first scores the whole grid.
"""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from curvehouse_models.arrays import Bools, Floats
from curvehouse_models.forest import Forest, ForestSettings
from curvehouse_models.forest.splits import rank_columns
from curvehouse_models.macro.boosting import boost_columns, boost_trees

Folds = Literal["random", "blocked"]
Choice = tuple[float, int]
"""The first setting, and how far along the path to go."""
UNTUNED: Choice = (0.0, 1)
"""For a learner that has no settings to choose."""

_N_FOLDS = 5


def folds(n_rows: int, kind: Folds, gap: int, *, seed: int) -> Iterator[tuple[Bools, Bools]]:
    """Training and held-out rows. Blocked folds keep ``gap`` rows between them, for overlapping targets."""
    rows = np.arange(n_rows)
    labels = rows * _N_FOLDS // n_rows
    if kind == "random":
        labels = np.random.default_rng(seed).permutation(labels)
    for fold in range(_N_FOLDS):
        held = labels == fold
        near = (rows >= rows[held][0] - gap) & (rows <= rows[held][-1] + gap)
        yield (~held if kind == "random" else ~near), held


def _standardise(x: Floats, queries: Floats) -> tuple[Floats, Floats]:
    mean, spread = x.mean(axis=0), x.std(axis=0)
    spread[spread <= 1e-12 * np.abs(mean)] = np.inf
    return (x - mean) / spread, (queries - mean) / spread


@dataclass(frozen=True)
class Learner(ABC):
    """Its fields are its settings: changing one refits every origin."""

    grid: tuple[float, ...] = ()
    length: int = 1

    @property
    def is_tuned(self) -> bool:
        return bool(self.grid)

    @abstractmethod
    def path(self, x: Floats, y: Floats, queries: Floats, setting: float, length: int, seed: int) -> Floats:
        """Predictions (length, q) for ``queries`` (q, P), trained on ``x`` (n, P) and ``y`` (n,)."""

    def candidates(self, x: Floats, y: Floats, splits: list[tuple[Bools, Bools]]) -> tuple[float, ...]:
        return self.grid

    def tune(self, x: Floats, y: Floats, kind: Folds, gap: int, *, seed: int) -> Choice:
        if not self.is_tuned:
            return UNTUNED
        splits = list(folds(len(y), kind, gap, seed=seed))
        grid = self.candidates(x, y, splits)
        losses = np.zeros((len(grid), self.length))
        for train, held in splits:
            for i, setting in enumerate(grid):
                predictions = self.path(x[train], y[train], x[held], setting, self.length, seed)
                losses[i] += ((predictions - y[held]) ** 2).sum(axis=1)
        best, position = np.unravel_index(np.argmin(losses), losses.shape)
        return grid[best], int(position) + 1

    def predict(self, x: Floats, y: Floats, query: Floats, choice: Choice, *, seed: int) -> float:
        return float(self.path(x, y, query[None], *choice, seed)[-1, 0])


def _penalised(x: Floats, y: Floats, queries: Floats, mixing: float, shares: Floats) -> Floats:
    """The elastic net on centred columns, at these shares of the penalty that leaves every coefficient zero."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import enet_path

    scale = max(y.std(), 1e-300)
    target = (y - y.mean()) / scale
    largest = max(np.abs(x.T @ target).max() / (len(y) * mixing), 1e-300)
    with warnings.catch_warnings():
        # Only the smallest penalties fail to converge, and validation rejects those.
        warnings.simplefilter("ignore", ConvergenceWarning)
        coefficients = enet_path(x, target, l1_ratio=mixing, alphas=largest * shares)[1]
    return np.asarray(y.mean() + scale * (queries @ coefficients).T)


@dataclass(frozen=True)
class ElasticNet(Learner):
    grid: tuple[float, ...] = (0.01, 0.1, 0.25, 0.5, 0.75, 1.0)
    length: int = 50

    def path(self, x: Floats, y: Floats, queries: Floats, setting: float, length: int, seed: int) -> Floats:
        x, queries = _standardise(x, queries)
        return _penalised(x, y, queries, setting, np.geomspace(1, 1e-4, self.length)[:length])


def _ridge(x: Floats, y: Floats, penalties: Floats) -> Floats:
    """Coefficients (P, penalties) on centred columns."""
    u, s, vt = np.linalg.svd(x, full_matrices=False)
    return np.asarray(vt.T @ ((s * (u.T @ (y - y.mean())))[:, None] / (s[:, None] ** 2 + len(y) * penalties)))


@dataclass(frozen=True)
class AdaptiveLasso(Learner):
    """A lasso that penalises each column by the inverse of its ridge coefficient."""

    # Not NumPy's geomspace, whose last bits vary by processor and would change the fingerprint.
    grid: tuple[float, ...] = tuple(10 ** (step / 4) for step in range(-16, 17))
    length: int = 100

    def candidates(self, x: Floats, y: Floats, splits: list[tuple[Bools, Bools]]) -> tuple[float, ...]:
        """The ridge penalty is validated on its own, as the first step."""
        losses = np.zeros(len(self.grid))
        for train, held in splits:
            standard, queries = _standardise(x[train], x[held])
            predictions = y[train].mean() + queries @ _ridge(standard, y[train], np.array(self.grid))
            losses += ((predictions - y[held, None]) ** 2).sum(axis=0)
        return (self.grid[int(np.argmin(losses))],)

    def path(self, x: Floats, y: Floats, queries: Floats, setting: float, length: int, seed: int) -> Floats:
        x, queries = _standardise(x, queries)
        weights = np.abs(_ridge(x, y, np.array([setting]))[:, 0])
        weights /= max(weights.max(), 1e-300)
        return _penalised(x * weights, y, queries * weights, 1.0, np.geomspace(1, 1e-4, self.length)[:length])


def _a_third(x: Floats) -> int:
    return max(int(x.shape[1]) // 3, 1)


@dataclass(frozen=True)
class LinearBoosting(Learner):
    grid: tuple[float, ...] = (0.01, 0.03, 0.1, 0.3, 1.0)
    length: int = 500

    def path(self, x: Floats, y: Floats, queries: Floats, setting: float, length: int, seed: int) -> Floats:
        columns, asked = (np.ascontiguousarray(part.T) for part in _standardise(x, queries))
        return boost_columns(columns, y, asked, length, setting, min(200, _a_third(x)), seed)


@dataclass(frozen=True)
class BoostedTrees(Learner):
    grid: tuple[float, ...] = LinearBoosting.grid
    length: int = LinearBoosting.length
    depth: int = 5

    def path(self, x: Floats, y: Floats, queries: Floats, setting: float, length: int, seed: int) -> Floats:
        asked = np.ascontiguousarray(queries.T, dtype=np.float32)
        return boost_trees(rank_columns(x), y, asked, length, setting, _a_third(x), self.depth, seed)


@dataclass(frozen=True)
class RandomForest(Learner):
    forest: ForestSettings = ForestSettings(trees=200)  # noqa: RUF009

    def path(self, x: Floats, y: Floats, queries: Floats, setting: float, length: int, seed: int) -> Floats:
        forest = Forest(x, self.forest)
        return np.array([[forest.predict(y, query, _a_third(x), seed=seed) for query in queries]])


LEARNERS: dict[str, Learner] = {
    "elastic_net": ElasticNet(),
    "adaptive_lasso": AdaptiveLasso(),
    "linear_boosting": LinearBoosting(),
    "random_forest": RandomForest(),
    "boosted_trees": BoostedTrees(),
}
