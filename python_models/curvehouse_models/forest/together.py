"""Grow sixteen trees at a time, one in each vector lane, so that one pass over a column serves all their nodes.

A lane whose tree has reached its leaf takes up the next one, going through the targets in turn. Each tree is Breiman's,
with a bootstrap sample that its target's other trees do not share. But the nodes in the lanes are all offered the same
random columns, so a target's trees are a little alike when several are in the lanes at once.
Cuts are scored in single precision, so a near tie may fall either way.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from curvehouse_models.arrays import Floats, Ints
from curvehouse_models.forest.splits import Columns, borrowing, step
from curvehouse_models.forest.tree_lanes import (
    BEST_COLUMN,
    BEST_CUT,
    BEST_SCORE,
    MEAN,
    ONE_ROW,
    TALLY,
    TALLY_RANGE,
    centre_nodes,
    scan_column,
)
from curvehouse_models.forest.trees import State, draw_columns, draw_weights, start_draws
from curvehouse_models.forest.vectors import LANES, zero_vectors

_IDLE = -1


class _Nodes(NamedTuple):
    """Each lane's current node, as ``tree_lanes`` takes them."""

    sums: NDArray[np.float32]
    tallies: Ints
    scores: NDArray[np.float32]
    cuts: Ints


def mark_cuts(columns: Columns) -> Ints:
    """For the cut after each rank (P, n): zero between tied values, and otherwise the rank less ONE_ROW.

    The upper half of a mark is then all ones or all zeros, and serves as a mask.
    """
    ranked = np.sort(columns.values, axis=1)
    is_untied = np.diff(ranked, axis=1, append=ranked[:, -1:]) > 0
    return is_untied * (np.arange(ranked.shape[1], dtype=np.int32) - ONE_ROW)


@step
def _start_at_root(y: NDArray[np.float32], weights: Ints, lane: int, nodes: _Nodes) -> None:
    sums, tallies = nodes.sums.reshape(-1)[lane:], nodes.tallies.reshape(-1)[lane:]
    for row in range(len(weights)):
        sums[row * LANES] = np.float32(weights[row]) * y[row]
        tallies[row * LANES] = (weights[row] > 0) * ONE_ROW + weights[row]
    nodes.scores[MEAN, lane] = 0


@step
def _follow_cut(order: Ints, values: NDArray[np.float32], asked: float, lane: int, nodes: _Nodes) -> None:
    """Drop the rows that the lane's best cut parts from the value ``asked``."""
    sums, tallies = nodes.sums.reshape(-1)[lane:], nodes.tallies.reshape(-1)[lane:]
    below = nodes.cuts[BEST_CUT, lane] % ONE_ROW
    above = below + 1
    while tallies[order[above] * LANES] == 0:
        above += 1
    threshold = 0.5 * (np.float64(values[order[below]]) + values[order[above]])
    for row in order[above:] if asked <= threshold else order[: below + 1]:
        sums[row * LANES], tallies[row * LANES] = 0, 0


@borrowing
def _follow_paths(
    columns: Columns,
    marks: Ints,
    y: NDArray[np.float32],
    query: NDArray[np.float32],
    m: int,
    min_leaf: int,
    weights: Ints,
    pool: Ints,
    state: State,
    nodes: _Nodes,
    trees: Ints,
    out: Floats,
) -> None:
    """Fill ``out`` (trees * R,) for the targets ``y`` (R, n). ``trees`` holds each lane's place in it."""
    sums, tallies, scores, cuts = nodes
    n_started = n_ended = 0
    while n_ended < len(out):
        centre_nodes(sums, tallies, scores, cuts)
        for lane in range(LANES):
            is_leaf = cuts[TALLY, lane] < 2 * min_leaf * ONE_ROW or scores[BEST_SCORE, lane] == 0
            if is_leaf and trees[lane] != _IDLE:
                out[trees[lane]], trees[lane] = scores[MEAN, lane], _IDLE
                n_ended += 1
            if is_leaf and n_started < len(out):
                if n_started % len(y) == 0:
                    draw_weights(state, weights)
                _start_at_root(y[n_started % len(y)], weights, lane, nodes)
                trees[lane] = n_started
                n_started += 1
        centre_nodes(sums, tallies, scores, cuts)
        for lane in range(LANES):
            cuts[TALLY_RANGE, lane] = max(cuts[TALLY, lane] // ONE_ROW - 2 * min_leaf + 1, 0) * ONE_ROW
            scores[BEST_SCORE, lane] = 0
        draw_columns(state, pool, m)
        for column in pool[:m]:
            scan_column(sums, tallies, scores, cuts, columns.order[column], marks[column], column, min_leaf * ONE_ROW)
        for lane in range(LANES):
            if scores[BEST_SCORE, lane] > 0:
                column = cuts[BEST_COLUMN, lane]
                _follow_cut(columns.order[column], columns.values[column], query[column], lane, nodes)


def tree_predictions_together(
    columns: Columns,
    marks: Ints,
    labels: Floats,
    query: NDArray[np.float32],
    trees: int,
    m: int,
    min_leaf: int,
    seed: int,
) -> Floats:
    """Each bootstrapped tree's prediction for ``query``, for each of ``labels`` (n, R); shape (trees, R)."""
    (n_columns, n_rows), middle = columns.values.shape, np.median(labels, axis=0)
    nodes = _Nodes(
        zero_vectors(n_rows).view(np.float32), zero_vectors(n_rows), zero_vectors(3).view(np.float32), zero_vectors(4)
    )
    state, pool = start_draws(seed, n_columns)
    y, out = np.ascontiguousarray((labels - middle).T, np.float32), np.empty(trees * len(middle))
    weights, in_lanes = np.zeros(n_rows, np.int32), np.full(LANES, _IDLE)
    _follow_paths(columns, marks, y, query, m, min_leaf, weights, pool, state, nodes, in_lanes, out)
    return np.asarray(out.reshape(trees, -1) + middle)
