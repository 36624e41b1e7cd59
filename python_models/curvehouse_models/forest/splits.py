"""The best least-squares split of one node, exactly, at the price of an approximate one.

With the node's target centred, a cut lowers the squared error by W S^2 / (L R): S is the weighted sum
on its left, and L and R are the weights on each side, which add to W. Columns are ranked once, so
ordering a node's rows is a scatter, not a sort. A first pass in fixed point, blind to tied values,
bounds each column's best cut from above. Only columns whose bound can beat the best exact cut so far,
usually one, are scanned again in double precision.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from curvehouse_models.arrays import Floats, Ints, compiled
from curvehouse_models.forest.lanes import LANES, scan_lanes

NO_SPLIT = -1


class Columns(NamedTuple):
    """Training columns, each (P, n): the values, each row's rank, and the row at each rank."""

    values: NDArray[np.float32]
    ranks: Ints
    order: Ints


class Scratch(NamedTuple):
    """Buffers that one forest reuses at every node."""

    slots: Ints
    packed: Ints
    bounds: NDArray[np.float32]
    in_node: Ints
    ordered: Ints
    centred: Floats


def rank_columns(x: Floats) -> Columns:
    """Rank the columns of ``x`` (n, P), in single precision as scikit-learn does."""
    values = np.ascontiguousarray(x.T, dtype=np.float32)
    # Sorting each value's bits with its row number appended is a stable argsort at a fifth of the cost.
    bits, rows = values.view(np.int32).astype(np.int64), np.arange(len(x), dtype=np.uint16)
    # The bits of negative floats sort backward until all but the sign are flipped.
    sortable = bits ^ ((bits >> 31) & 0x7FFFFFFF)
    order = np.sort(sortable << 16 | rows, axis=1).astype(np.uint16)
    ranks = np.empty_like(order)
    np.put_along_axis(ranks, order, rows[None], axis=1)
    return Columns(values, ranks, order)


@compiled
def make_scratch(n_columns: int, n_rows: int) -> Scratch:
    return Scratch(
        np.zeros((n_rows, LANES), np.int32),
        np.zeros(n_rows, np.int32),
        np.zeros(n_columns + LANES, np.float32),
        np.zeros(n_rows, np.uint8),
        np.zeros(n_rows + 1, np.uint16),
        np.zeros(n_rows),
    )


@compiled
def _bound_columns(
    columns: Columns, candidates: Ints, rows: Ints, bits: int, weight: int, min_leaf: int, scratch: Scratch
) -> None:
    slots, packed, ranks = scratch.slots, scratch.packed, columns.ranks
    flat = slots.reshape(-1)
    last = len(candidates) - 1
    for start in range(0, len(candidates), LANES):
        # Four lanes a pass share the loads of the row and its payload; spare lanes repeat a column.
        for lane in range(0, min(LANES, len(candidates) - start), 4):
            at = start + lane
            a, b = ranks[candidates[at]], ranks[candidates[min(at + 1, last)]]
            c, d = ranks[candidates[min(at + 2, last)]], ranks[candidates[min(at + 3, last)]]
            shifted = flat[lane:]
            for i in range(len(rows)):
                row, payload = rows[i], packed[i]
                shifted[np.int64(a[row]) * LANES] = payload
                shifted[np.int64(b[row]) * LANES + 1] = payload
                shifted[np.int64(c[row]) * LANES + 2] = payload
                shifted[np.int64(d[row]) * LANES + 3] = payload
        scan_lanes(slots, scratch.bounds[start:], bits, weight, min_leaf - 1, len(rows) - min_leaf + 1)


@compiled
def _exact_cut(
    values: NDArray[np.float32], order: Ints, weights: Ints, weight: int, min_leaf: int, scratch: Scratch
) -> tuple[float, float]:
    ordered, in_node, centred = scratch.ordered, scratch.in_node, scratch.centred
    count = np.uint64(0)
    # Every row is written, and only the node's own are kept: a branch here would be mispredicted half the time.
    for row in order:
        ordered[count] = row
        count += np.uint64(in_node[row])
    best, threshold, left_sum, left = 0.0, 0.0, 0.0, 0.0
    for i in range(int(count) - min_leaf):
        row = ordered[i]
        left_sum += centred[row]
        left += weights[row]
        if left_sum * left_sum > best * left * (weight - left) and i >= min_leaf - 1:
            below, above = np.float64(values[row]), np.float64(values[ordered[i + 1]])
            if above > below:
                best, threshold = left_sum * left_sum / (left * (weight - left)), 0.5 * (below + above)
    return best, threshold


@compiled
def node_mean(y: Floats, weights: Ints, rows: Ints) -> tuple[float, int]:
    """The weighted mean of ``y`` over ``rows``, and their total weight."""
    total, weight = 0.0, 0
    for row in rows:
        total += weights[row] * y[row]
        weight += weights[row]
    return total / weight, weight


@compiled
def best_split(
    columns: Columns, candidates: Ints, y: Floats, weights: Ints, rows: Ints, min_leaf: int, scratch: Scratch
) -> tuple[int, float, float]:
    """The column, threshold and fall in squared error of the best cut; column ``NO_SPLIT`` when there is none.

    ``min_leaf`` counts distinct rows. Of equally good columns, the first candidate wins.
    """
    mean, weight = node_mean(y, weights, rows)
    centred, packed, bounds, in_node = scratch.centred, scratch.packed, scratch.bounds, scratch.in_node
    spread = 0.0
    for row in rows:
        centred[row] = weights[row] * (y[row] - mean)
        spread += abs(centred[row])
    if spread <= 1e-13 * weight * abs(mean):
        return NO_SPLIT, 0.0, 0.0

    bits = 1
    while weight >> bits:
        bits += 1
    # The positive terms add to spread / 2, so no running sum leaves the upper 32 - bits bits.
    scale = (2.0 ** (32 - bits) - 2 * len(rows)) / spread
    for i, row in enumerate(rows):
        packed[i] = (np.int64(np.rint(centred[row] * scale)) << bits) + weights[row]
        in_node[row] = 1
    _bound_columns(columns, candidates, rows, bits, weight, min_leaf, scratch)

    # Rounding moves S by at most L / 2, and so S / sqrt(L R) by at most sqrt(W) / 2.
    slack = 0.5 * np.sqrt(weight)
    best, threshold, winner = 0.0, 0.0, -1
    while True:
        top = np.argmax(bounds[: len(candidates)])
        if bounds[top] <= 0 or np.sqrt(bounds[top]) * (1 + 1e-5) + slack < np.sqrt(best) * scale:
            break
        bounds[top] = 0
        column = candidates[top]
        score, cut = _exact_cut(columns.values[column], columns.order[column], weights, weight, min_leaf, scratch)
        if score > best * (1 + 1e-12) or (score > best * (1 - 1e-12) and top < winner):
            best, threshold, winner = score, cut, int(top)
    for row in rows:
        in_node[row] = 0
    if winner < 0:
        return NO_SPLIT, 0.0, 0.0
    return int(candidates[winner]), threshold, best * weight
