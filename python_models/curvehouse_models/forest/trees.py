"""Grow trees: only the path of the predicted row, or whole for importances and boosting.

A tree's answer for one row depends only on the nodes which that row passes through. Leaving the other
branches ungrown changes nothing about the distribution of that answer.

Arrays are made in Python or filled by plain loops, since Numba takes seconds to compile NumPy's own ways.
"""

import numpy as np
from numpy.typing import NDArray

from curvehouse_models.arrays import Floats, Ints, compiled
from curvehouse_models.forest.splits import (
    NO_SPLIT,
    Columns,
    Scratch,
    best_split,
    borrowing,
    make_scratch,
    node_mean,
    step,
)

State = NDArray[np.uint64]
_STEP = np.uint64(0x9E3779B97F4A7C15)


def start_draws(seed: int, n_columns: int) -> tuple[State, Ints]:
    """The generator's state, and the pool that columns are drawn from."""
    return np.full(1, seed, np.uint64), np.arange(n_columns, dtype=np.uint32)


@step
def _below(z: np.uint64, limit: int) -> int:
    """A uniform integer in [0, limit), by SplitMix64 from its state ``z``."""
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(((z >> np.uint64(32)) * np.uint64(limit)) >> np.uint64(32)))


@step
def draw_below(state: State, limit: int) -> int:
    state[0] += _STEP
    return _below(state[0], limit)


@borrowing
def draw_columns(state: State, pool: Ints, m: int) -> None:
    """Shuffle ``m`` columns, drawn without replacement, to the front of ``pool``."""
    for i in range(m):
        j = i + draw_below(state, len(pool) - i)
        pool[i], pool[j] = pool[j], pool[i]


@borrowing
def draw_weights(state: State, weights: Ints) -> None:
    """Fill ``weights`` with how often a bootstrap sample draws each row."""
    for row in range(len(weights)):
        weights[row] = 0
    z = state[0]
    for _ in range(len(weights)):
        z += _STEP
        weights[np.uint64(_below(z, len(weights)))] += 1
    state[0] = z


@borrowing
def _bootstrap(state: State, weights: Ints, rows: Ints) -> int:
    """Draw ``weights``, put the rows drawn at the front of ``rows``, and count them."""
    draw_weights(state, weights)
    count = 0
    for row in range(len(weights)):
        rows[count] = row
        count += 1 if weights[row] > 0 else 0
    return count


@borrowing
def _move_forward(values: NDArray[np.float32], threshold: float, is_left: bool, rows: Ints) -> int:
    """Swap the rows on one side of the threshold to the front, and count them."""
    count = 0
    for i in range(len(rows)):
        row = rows[i]
        rows[i] = rows[count]
        rows[count] = row
        goes_left = values[row] <= threshold
        count += 1 if goes_left == is_left else 0
    return count


@step
def _keep_side(values: NDArray[np.float32], threshold: float, is_left: bool, rows: Ints) -> int:
    """Like ``_move_forward``, but quicker, since the other side is overwritten."""
    count = np.uint64(0)
    for row in rows:
        rows[count] = row
        count += np.uint64((values[row] <= threshold) == is_left)
    return int(count)


@borrowing
def follow_path(
    columns: Columns,
    y: Floats,
    query: NDArray[np.float32],
    weights: Ints,
    rows: Ints,
    m: int,
    min_leaf: int,
    pool: Ints,
    state: State,
    scratch: Scratch,
) -> float:
    """One tree's prediction for ``query`` (P,), on the sample ``rows`` with counts ``weights`` (n,)."""
    while len(rows) >= 2 * min_leaf:
        draw_columns(state, pool, m)
        column, threshold, _ = best_split(columns, pool[:m], y, weights, rows, min_leaf, scratch)
        if column == NO_SPLIT:
            break
        rows = rows[: _keep_side(columns.values[column], threshold, query[column] <= threshold, rows)]
    return node_mean(y, weights, rows)[0]


@borrowing
def _follow_paths(
    columns: Columns,
    y: Floats,
    query: NDArray[np.float32],
    weights: Ints,
    buffer: Ints,
    m: int,
    min_leaf: int,
    pool: Ints,
    state: State,
    scratch: Scratch,
    out: Floats,
) -> None:
    for tree in range(len(out)):
        rows = buffer[: _bootstrap(state, weights, buffer)]
        out[tree] = follow_path(columns, y, query, weights, rows, m, min_leaf, pool, state, scratch)


def tree_predictions(
    columns: Columns, y: Floats, query: NDArray[np.float32], trees: int, m: int, min_leaf: int, seed: int
) -> Floats:
    """Each bootstrapped tree's prediction for ``query``; shape (trees,)."""
    n_columns, n_rows = columns.values.shape
    (state, pool), scratch = start_draws(seed, n_columns), make_scratch(n_columns, n_rows)
    weights, buffer, out = np.zeros(n_rows, np.int32), np.zeros(n_rows, np.uint16), np.empty(trees)
    _follow_paths(columns, y, query, weights, buffer, m, min_leaf, pool, state, scratch, out)
    return out


@compiled
def grow_tree(
    columns: Columns,
    y: Floats,
    weights: Ints,
    rows: Ints,
    m: int,
    min_leaf: int,
    max_depth: int,
    pool: Ints,
    state: State,
    scratch: Scratch,
    queries: NDArray[np.float32],
) -> tuple[Floats, Floats, Floats]:
    """Grow a whole tree.

    Returns its fitted values (n,), its predictions for ``queries`` (P, q), and each column's fall in squared
    error (P,).
    """
    fitted, predictions, gains = np.zeros(len(y)), np.zeros(queries.shape[1]), np.zeros(len(pool))
    every_query = np.empty(queries.shape[1], np.uint16)
    for query in range(len(every_query)):
        every_query[query] = query
    pending = [(rows, every_query, 0)]
    while pending:
        node, asked, depth = pending.pop()
        column, threshold, gain = NO_SPLIT, 0.0, 0.0
        if len(node) >= 2 * min_leaf and depth < max_depth:
            draw_columns(state, pool, m)
            column, threshold, gain = best_split(columns, pool[:m], y, weights, node, min_leaf, scratch)
        if column == NO_SPLIT:
            mean = node_mean(y, weights, node)[0]
            for row in node:
                fitted[row] = mean
            for place in asked:
                predictions[place] = mean
            continue
        gains[column] += gain
        left = _move_forward(columns.values[column], threshold, True, node)
        asked_left = _move_forward(queries[column], threshold, True, asked)
        pending.append((node[:left], asked[:asked_left], depth + 1))
        pending.append((node[left:], asked[asked_left:], depth + 1))
    return fitted, predictions, gains


def impurity_importance(columns: Columns, y: Floats, trees: int, m: int, min_leaf: int, seed: int) -> Floats:
    """Each column's share of the fall in squared error, averaged over whole trees; shape (P,)."""
    n_columns, n_rows = columns.values.shape
    (state, pool), scratch = start_draws(seed, n_columns), make_scratch(n_columns, n_rows)
    weights, buffer = np.zeros(n_rows, np.int32), np.zeros(n_rows, np.uint16)
    shares, no_queries = np.zeros(n_columns), np.zeros((n_columns, 0), np.float32)
    for _ in range(trees):
        rows = buffer[: _bootstrap(state, weights, buffer)]
        _, _, gains = grow_tree(columns, y, weights, rows, m, min_leaf, n_rows, pool, state, scratch, no_queries)
        if (total := gains.sum()) > 0:
            shares += gains / total
    return shares / max(float(shares.sum()), 1e-300)
