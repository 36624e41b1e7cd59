"""Least-squares boosting, with single columns or with trees. One run predicts at every step count."""

import numpy as np
from numpy.typing import NDArray

from curvehouse_models.arrays import Floats, Ints, compiled
from curvehouse_models.forest.splits import Columns, Scratch, make_scratch
from curvehouse_models.forest.trees import State, draw_columns, grow_tree, start_draws


@compiled
def boost_columns(x: Floats, y: Floats, queries: Floats, steps: int, rate: float, m: int, seed: int) -> Floats:
    """Predictions (steps, q) from centred columns ``x`` (P, n) and ``queries`` (P, q), trying ``m`` a step."""
    state, pool = np.full(1, seed, np.uint64), np.arange(len(x)).astype(np.uint32)
    sizes = np.maximum((x * x).sum(axis=1), 1e-300)
    residual, prediction = y - y.mean(), np.full(queries.shape[1], y.mean())
    path = np.empty((steps, queries.shape[1]))
    for step in range(steps):
        best, winner, coefficient = -1.0, 0, 0.0
        draw_columns(state, pool, m)
        for column in pool[:m]:
            product = np.dot(x[column], residual)
            if product * product / sizes[column] > best:
                best, winner, coefficient = product * product / sizes[column], column, product / sizes[column]
        residual -= rate * coefficient * x[winner]
        prediction += rate * coefficient * queries[winner]
        path[step] = prediction
    return path


@compiled
def _boost_trees(
    columns: Columns,
    y: Floats,
    queries: NDArray[np.float32],
    steps: int,
    rate: float,
    m: int,
    depth: int,
    state: State,
    pool: Ints,
    scratch: Scratch,
) -> Floats:
    weights, rows = np.ones(len(y), np.int32), np.arange(len(y)).astype(np.uint16)
    residual, prediction = y - y.mean(), np.full(queries.shape[1], y.mean())
    path = np.empty((steps, queries.shape[1]))
    for step in range(steps):
        fitted, predicted, _ = grow_tree(columns, residual, weights, rows, m, 1, depth, pool, state, scratch, queries)
        residual -= rate * fitted
        prediction += rate * predicted
        path[step] = prediction
    return path


def boost_trees(
    columns: Columns, y: Floats, queries: NDArray[np.float32], steps: int, rate: float, m: int, depth: int, seed: int
) -> Floats:
    """Predictions (steps, q) for ``queries`` (P, q). Every tree sees all rows, and ``m`` columns a split."""
    state, pool = start_draws(seed, len(queries))
    return _boost_trees(columns, y, queries, steps, rate, m, depth, state, pool, make_scratch(*columns.values.shape))
