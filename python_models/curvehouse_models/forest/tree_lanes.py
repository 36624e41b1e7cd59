"""The inner loops of ``together``, on sixteen trees' nodes at once, one in each vector lane.

Both take ``sums`` and ``tallies`` (n, LANES), which hold a row's weighted target and its tally in the lanes whose node
has it, and zero in the others; and then ``scores`` and ``cuts``, whose rows are named below.
"""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from curvehouse_models.forest.vectors import FLOATS, INTS, LANES, Arguments, larger, spread

ONE_ROW = 1 << 16
"""A tally counts distinct rows in units of this, and adds up their weights below it."""
MEAN, WEIGHT, BEST_SCORE = range(3)
"""The rows of ``scores``."""
TALLY, TALLY_RANGE, BEST_COLUMN, BEST_CUT = range(4)
"""The rows of ``cuts``."""


class _Rows:
    """Loads and stores the rows of an array, each a number or a vector."""

    def __init__(self, builder: Any, pointer: Any) -> None:
        self._builder, self._pointer = builder, pointer

    def _address(self, row: Any) -> Any:
        return self._builder.gep(self._pointer, [cgutils.intp_t(row) if isinstance(row, int) else row])

    def __getitem__(self, row: Any) -> Any:
        return self._builder.load(self._address(row), align=1)

    def __setitem__(self, row: Any, value: Any) -> None:
        self._builder.store(value, self._address(row), align=4)


def _nodes(builder: Any, arguments: Arguments) -> list[_Rows]:
    kinds = FLOATS, INTS, FLOATS, INTS
    return [_Rows(builder, arguments.vectors(position, kind)) for position, kind in enumerate(kinds)]


def _weight(builder: Any, tally: Any) -> Any:
    return builder.sitofp(builder.and_(tally, INTS([ONE_ROW - 1] * LANES)), FLOATS)


def _emit_centre(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    arguments = Arguments(context, builder, signature, args)
    sums, tallies, scores, cuts = _nodes(builder, arguments)
    n_rows = builder.extract_value(arguments.array(0).shape, 0)
    total, tally = (cgutils.alloca_once_value(builder, kind(None)) for kind in (FLOATS, INTS))
    with cgutils.for_range(builder, n_rows) as loop:
        builder.store(builder.fadd(builder.load(total), sums[loop.index]), total)
        builder.store(builder.add(builder.load(tally), tallies[loop.index]), tally)
    cuts[TALLY] = builder.load(tally)
    scores[WEIGHT] = weight = _weight(builder, builder.load(tally))
    mean = builder.fdiv(builder.load(total), weight)
    scores[MEAN] = builder.fadd(scores[MEAN], mean)
    with cgutils.for_range(builder, n_rows) as loop:
        sums[loop.index] = builder.fsub(sums[loop.index], builder.fmul(mean, _weight(builder, tallies[loop.index])))
    return context.get_dummy_value()


def _emit_scan(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    arguments = Arguments(context, builder, signature, args)
    sums, tallies, scores, cuts = _nodes(builder, arguments)
    order, marks = (_Rows(builder, arguments.array(position).data) for position in (4, 5))
    column, least_tally = arguments.integer(6), arguments.integer(7)
    weight, earlier_best, tally_range = scores[WEIGHT], scores[BEST_SCORE], cuts[TALLY_RANGE]
    # The tally starts below zero, so that one unsigned comparison tests for enough rows on both sides.
    starts = FLOATS(None), builder.neg(least_tally), earlier_best, cuts[BEST_CUT]
    carried = [cgutils.alloca_once_value(builder, start) for start in starts]

    with cgutils.for_range(builder, arguments.array(4).nitems) as loop:
        left_sum, tally, best, best_cut = map(builder.load, carried)
        row, mark = builder.zext(order[loop.index], cgutils.intp_t), spread(builder, marks[loop.index])
        left_sum, tally = builder.fadd(left_sum, sums[row]), builder.add(tally, tallies[row])
        left = _weight(builder, tally)
        score = builder.fdiv(builder.fmul(left_sum, left_sum), builder.fmul(left, builder.fsub(weight, left)))
        is_allowed = builder.icmp_unsigned("<", tally, builder.and_(tally_range, mark))
        score = builder.select(is_allowed, score, FLOATS(None))
        best_cut = builder.select(builder.fcmp_ordered(">", score, best), mark, best_cut)
        for value, variable in zip((left_sum, tally, larger(builder, score, best), best_cut), carried, strict=True):
            builder.store(value, variable)

    best, cuts[BEST_CUT] = map(builder.load, carried[-2:])
    scores[BEST_SCORE] = best
    cuts[BEST_COLUMN] = builder.select(builder.fcmp_ordered(">", best, earlier_best), column, cuts[BEST_COLUMN])
    return context.get_dummy_value()


def _typed_centre(_: Any, sums: Any, tallies: Any, scores: Any, cuts: Any) -> Any:
    return types.void(sums, tallies, scores, cuts), _emit_centre


def _typed_scan(
    _: Any, sums: Any, tallies: Any, scores: Any, cuts: Any, order: Any, marks: Any, column: Any, least_tally: Any
) -> Any:
    return types.void(sums, tallies, scores, cuts, order, marks, column, least_tally), _emit_scan


centre_nodes: Any = intrinsic(_typed_centre)
"""Move each node's mean out of its ``sums`` and into MEAN, and set its WEIGHT and TALLY."""
scan_column: Any = intrinsic(_typed_scan)
"""Score every cut of the centred nodes along one column, given its ``order`` and ``marks`` (n,).

A cut is allowed if it is marked, and the tally on its left is at least ``least_tally`` and above that by less than
TALLY_RANGE. Where one beats BEST_SCORE, that is replaced, and the lane notes the column and the cut's mark.
"""
