"""The best least-squares split of one node, exactly, at the price of an approximate one.

With the node's target centred, a cut lowers the squared error by W S^2 / (L R): S is the weighted sum
on its left, and L and R are the weights on each side, which add to W. Columns are ranked once, so
ordering a node's rows is a scatter, not a sort. The sum on the right is -S, so each half of a column can be
scanned from its own end. A first pass in fixed point, blind to tied values, bounds each column's best cut from
above. Only columns whose bound can beat the best exact cut so far, usually one, are scanned again in
double precision.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from curvehouse_models.arrays import Floats, Ints, compiled
from curvehouse_models.forest.column_lanes import COLUMNS, scan_lanes
from curvehouse_models.forest.vectors import zero_vectors

NO_SPLIT = -1
_STRIDE = 2
"""A place is a slot's position over this. The processor multiplies by it for nothing, as part of the address."""
_F = TypeVar("_F", bound=Callable[..., Any])


def borrowing(function: _F) -> _F:
    """``compiled``, for a function that makes and returns no array, and so need not count references to any.

    It is inlined, since a call would pass each array as seven words.
    """
    options: dict[str, Any] = {"cache": True, "nogil": True, "error_model": "numpy", "_nrt": False, "forceinline": True}
    return cast(_F, numba.njit(**options)(function))


def step(function: _F) -> _F:
    """For a part of a compiled function that Python never calls, and so need not be compiled by itself."""
    return cast(_F, numba.njit(inline="always")(function))


class Columns(NamedTuple):
    """Training columns, each (P, n): the values, each row's slot in the first pass, and the row at each rank."""

    values: NDArray[np.float32]
    places: Ints
    order: Ints


class Scratch(NamedTuple):
    """Buffers that one forest reuses at every node."""

    slots: Ints
    packed: Ints
    bounds: NDArray[np.float32]
    in_node: Ints
    ordered: Ints
    centred: Floats


@compiled
def _sort_keys(bits: NDArray[np.int32]) -> NDArray[np.int64]:
    """Sorting each value's bits with its row number appended is a stable argsort at a fifth of the cost."""
    keys = np.empty(bits.shape, np.int64)
    for column in range(bits.shape[0]):
        for row in range(bits.shape[1]):
            value = np.int64(bits[column, row])
            # The bits of negative floats sort backward until all but the sign are flipped.
            keys[column, row] = (value ^ ((value >> 31) & 0x7FFFFFFF)) << 16 | row
    return keys


@compiled
def _places(order: Ints) -> Ints:
    """Even places count up from a column's lowest value, and odd ones down from its highest."""
    places, n_rows = np.empty(order.shape, np.uint16), order.shape[1]
    for column in range(len(order)):
        for rank in range(n_rows):
            place = min(2 * rank, 2 * (n_rows - 1 - rank) + 1)
            places[column, order[column, rank]] = place * (COLUMNS // _STRIDE)
    return places


def rank_columns(x: Floats) -> Columns:
    """Rank the columns of ``x`` (n, P), in single precision as scikit-learn does."""
    values = np.ascontiguousarray(x.T, dtype=np.float32)
    keys = _sort_keys(values.view(np.int32))
    keys.sort(axis=1)
    order = keys.astype(np.uint16)
    return Columns(values, _places(order), order)


def make_scratch(n_columns: int, n_rows: int) -> Scratch:
    return Scratch(
        zero_vectors((n_rows + 1) // 2),
        np.zeros(n_rows, np.int32),
        np.zeros(n_columns + COLUMNS, np.float32),
        np.zeros(n_rows, np.uint8),
        np.zeros(n_rows + 1, np.uint16),
        np.zeros(n_rows),
    )


@step
def _bound_columns(
    columns: Columns, candidates: Ints, rows: Ints, bits: int, weight: int, min_leaf: int, scratch: Scratch
) -> None:
    slots, packed, places = scratch.slots, scratch.packed, columns.places
    flat, n_cuts = slots.reshape(-1), max(len(rows) - 2 * min_leaf + 1, 0)
    for start in range(0, len(candidates), COLUMNS):
        at, stop = start, min(start + COLUMNS, len(candidates))
        # Four columns a pass share the loads of the row and its payload.
        while at + 4 <= stop:
            a, b = places[candidates[at]], places[candidates[at + 1]]
            c, d = places[candidates[at + 2]], places[candidates[at + 3]]
            shifted = flat[at - start :]
            for i in range(len(rows)):
                row, payload = rows[i], packed[i]
                shifted[a[row] * _STRIDE] = payload
                shifted[b[row] * _STRIDE + 1] = payload
                shifted[c[row] * _STRIDE + 2] = payload
                shifted[d[row] * _STRIDE + 3] = payload
            at += 4
        for position in range(at, stop):
            a, shifted = places[candidates[position]], flat[position - start :]
            for i in range(len(rows)):
                shifted[a[rows[i]] * _STRIDE] = packed[i]
        scan_lanes(slots, scratch.bounds[start:], bits, weight, min_leaf, n_cuts)


@step
def _put_in_order(order: Ints, scratch: Scratch) -> None:
    """Leave the node's rows at the front of ``scratch.ordered``, in a column's ``order``."""
    ordered, in_node = scratch.ordered, scratch.in_node
    count = np.uint64(0)
    # Every row is written, and only the node's own are kept: a branch here would be mispredicted half the time.
    for row in order:
        ordered[count] = row
        count += np.uint64(in_node[row])


@step
def _exact_cut(
    values: NDArray[np.float32], ordered: Ints, weights: Ints, centred: Floats, weight: int, min_leaf: int, floor: float
) -> tuple[float, float]:
    """The score and threshold of the column's best cut that scores above ``floor``; or else ``floor`` itself."""
    best, threshold, left_sum, left = floor, 0.0, 0.0, 0.0
    for i in range(len(ordered) - min_leaf):
        row = ordered[i]
        left_sum += centred[row]
        left += weights[row]
        if left_sum * left_sum > best * left * (weight - left) and i >= min_leaf - 1:
            below, above = np.float64(values[row]), np.float64(values[ordered[i + 1]])
            if above > below:
                best, threshold = left_sum * left_sum / (left * (weight - left)), 0.5 * (below + above)
    return best, threshold


@borrowing
def node_mean(y: Floats, weights: Ints, rows: Ints) -> tuple[float, int]:
    """The weighted mean of ``y`` over ``rows``, and their total weight."""
    total, weight = 0.0, 0
    for row in rows:
        total += weights[row] * y[row]
        weight += weights[row]
    return total / weight, weight


@borrowing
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

    # Rounding moves S by at most L / 2 or R / 2, and so S / sqrt(L R) by at most sqrt(W) / 2.
    slack = 0.5 * np.sqrt(weight)
    best, threshold, winner = 0.0, 0.0, -1
    while True:
        top = 0
        for position in range(1, len(candidates)):
            top = position if bounds[position] > bounds[top] else top
        if bounds[top] <= 0 or np.sqrt(bounds[top]) * (1 + 1e-5) + slack < np.sqrt(best) * scale:
            break
        # Only tied values keep a column from coming close to its bound, so lesser cuts are first passed over.
        high_floor = 0.9 * bounds[top] / scale**2
        bounds[top] = 0
        values, order = columns.values[candidates[top]], columns.order[candidates[top]]
        _put_in_order(order, scratch)
        for floor in (high_floor, 0.0):
            score, cut = _exact_cut(values, scratch.ordered[: len(rows)], weights, centred, weight, min_leaf, floor)
            if score > floor * (1 + 1e-9):
                break
        if score > best * (1 + 1e-12) or (score > best * (1 - 1e-12) and top < winner):
            best, threshold, winner = score, cut, top
    for row in rows:
        in_node[row] = 0
    if winner < 0:
        return NO_SPLIT, 0.0, 0.0
    return int(candidates[winner]), threshold, best * weight
