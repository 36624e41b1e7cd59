"""Grow the forests of up to sixteen targets together, on the same bootstrap samples and the same candidate columns.

Each is still Breiman's forest, since a target's draws are as random as if they were its own. Sharing them lets one pass
over a column serve every target's node. Cuts are scored in single precision, so a near tie may fall either way.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from curvehouse_models.arrays import Floats, Ints
from curvehouse_models.forest.splits import Columns, borrowing, step
from curvehouse_models.forest.target_lanes import (
    BEST_CANDIDATE,
    BEST_POSITION,
    BEST_SCORE,
    MEAN,
    ONE_ROW,
    TALLY_RANGE,
    WEIGHT,
    scan_targets,
)
from curvehouse_models.forest.trees import State, draw_columns, draw_weights
from curvehouse_models.forest.vectors import LANES, zero_vectors


class _Nodes(NamedTuple):
    """Each target's current node. The first four are as ``scan_targets`` takes them."""

    sums: NDArray[np.float32]
    tallies: Ints
    scores: NDArray[np.float32]
    cuts: Ints
    whole_sums: Floats
    whole_tallies: Ints
    """Zero once a target has reached its leaf."""
    n_holders: Ints
    """For each row, how many of the nodes have it."""


class _Orders(NamedTuple):
    """Each column's order (P, n), cut down to the rows that some node had when this tree last tried the column."""

    rows: Ints
    lengths: Ints
    """Zero for a column that this tree has not tried."""


@step
def _start_at_root(y: NDArray[np.float32], n_targets: int, weights: Ints, nodes: _Nodes) -> None:
    """``y`` (n, LANES) fills every lane, so that the inner loop is one vector long."""
    tally = 0
    for lane in range(LANES):
        nodes.whole_sums[lane] = 0
    for row, weight in enumerate(weights):
        own_tally = (weight > 0) * ONE_ROW + weight
        nodes.n_holders[row] = (weight > 0) * n_targets
        tally += own_tally
        for lane in range(y.shape[1]):
            nodes.sums[row, lane] = own_sum = np.float32(weight) * y[row, lane]
            nodes.tallies[row, lane] = own_tally
            nodes.whole_sums[lane] += own_sum
    for lane in range(n_targets):
        nodes.whole_tallies[lane] = tally


@step
def _held_in_order(columns: Columns, column: int, nodes: _Nodes, orders: _Orders) -> Ints:
    kept: Ints = orders.rows[column]
    count = np.uint64(0)
    for row in kept[: orders.lengths[column]] if orders.lengths[column] else columns.order[column]:
        kept[count] = row
        count += np.uint64(nodes.n_holders[row] != 0)
    orders.lengths[column] = count
    return kept[:count]


@step
def _other_side(ordered: Ints, values: NDArray[np.float32], asked: float, lane: int, nodes: _Nodes) -> Ints:
    """The rows that the lane's best cut parts from the value ``asked``."""
    below = nodes.cuts[BEST_POSITION, lane]
    above = below + 1
    while nodes.tallies[ordered[above], lane] == 0:
        above += 1
    threshold = 0.5 * (np.float64(values[ordered[below]]) + values[ordered[above]])
    return ordered[above:] if asked <= threshold else ordered[: below + 1]


@step
def _drop(rows: Ints, lane: int, nodes: _Nodes) -> None:
    total, tally = 0.0, 0
    for row in rows:
        total += nodes.sums[row, lane]
        tally += nodes.tallies[row, lane]
        nodes.n_holders[row] -= nodes.tallies[row, lane] != 0
        nodes.sums[row, lane], nodes.tallies[row, lane] = 0, 0
    nodes.whole_sums[lane] -= total
    nodes.whole_tallies[lane] -= tally


@borrowing
def _follow_paths(
    columns: Columns,
    y: NDArray[np.float32],
    query: NDArray[np.float32],
    m: int,
    min_leaf: int,
    weights: Ints,
    pool: Ints,
    state: State,
    nodes: _Nodes,
    orders: _Orders,
    out: Floats,
) -> None:
    """Fill ``out`` (trees, R)."""
    n_targets, scores, cuts = out.shape[1], nodes.scores, nodes.cuts
    for tree in range(len(out)):
        draw_weights(state, weights)
        _start_at_root(y, n_targets, weights, nodes)
        for column in pool:
            orders.lengths[column] = 0
        while True:
            can_split = False
            for lane in range(n_targets):
                n_rows, weight = divmod(nodes.whole_tallies[lane], ONE_ROW)
                cuts[TALLY_RANGE, lane] = max(n_rows - 2 * min_leaf + 1, 0) * ONE_ROW
                scores[BEST_SCORE, lane] = 0
                can_split |= n_rows >= 2 * min_leaf
                if n_rows:
                    out[tree, lane] = scores[MEAN, lane] = nodes.whole_sums[lane] / weight
                    scores[WEIGHT, lane] = weight
            if not can_split:
                break
            draw_columns(state, pool, m)
            for candidate in range(m):
                ordered = _held_in_order(columns, pool[candidate], nodes, orders)
                values = columns.values[pool[candidate]]
                scan_targets(ordered, values, nodes.sums, nodes.tallies, scores, cuts, candidate, min_leaf * ONE_ROW)
            for lane in range(n_targets):
                if nodes.whole_tallies[lane]:
                    column = pool[cuts[BEST_CANDIDATE, lane] if scores[BEST_SCORE, lane] else 0]
                    leaving = orders.rows[column][: orders.lengths[column]]
                    if scores[BEST_SCORE, lane]:
                        leaving = _other_side(leaving, columns.values[column], query[column], lane, nodes)
                    _drop(leaving, lane, nodes)


def tree_predictions_together(
    columns: Columns, labels: Floats, query: NDArray[np.float32], trees: int, m: int, min_leaf: int, seed: int
) -> Floats:
    """Each bootstrapped tree's prediction for ``query``, for each of ``labels`` (n, R); shape (trees, R)."""
    (n_columns, n_rows), middle = columns.values.shape, np.median(labels, axis=0)
    nodes = _Nodes(
        sums=zero_vectors(n_rows).view(np.float32),
        tallies=zero_vectors(n_rows),
        scores=zero_vectors(3).view(np.float32),
        cuts=zero_vectors(3),
        whole_sums=np.zeros(LANES),
        whole_tallies=np.zeros(LANES, np.int64),
        n_holders=np.zeros(n_rows, np.uint8),
    )
    orders = _Orders(np.zeros((n_columns, n_rows), np.uint16), np.zeros(n_columns, np.int64))
    weights, pool = np.zeros(n_rows, np.int32), np.arange(n_columns, dtype=np.uint32)
    y, out = zero_vectors(n_rows).view(np.float32), np.empty((trees, labels.shape[1]))
    y[:, : labels.shape[1]] = labels - middle
    _follow_paths(columns, y, query, m, min_leaf, weights, pool, np.full(1, seed, np.uint64), nodes, orders, out)
    return np.asarray(out + middle)
