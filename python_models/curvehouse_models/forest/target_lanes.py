"""The inner loop of ``together``: score every cut of one column for sixteen forests, one in each vector lane."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from curvehouse_models.forest.vectors import FLOATS, INTS, LANES, Arguments, larger, spread

ONE_ROW = 1 << 16
"""A tally counts distinct rows in units of this, and adds up their weights below it."""
MEAN, WEIGHT, BEST_SCORE = range(3)
"""The rows of ``scores``."""
TALLY_RANGE, BEST_CANDIDATE, BEST_POSITION = range(3)
"""The rows of ``cuts``."""


def _emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    arguments = Arguments(context, builder, signature, args)
    ordered, values = arguments.array(0), arguments.array(1)
    sums, tallies = arguments.vectors(2, FLOATS), arguments.vectors(3, INTS)
    scores, cuts = arguments.vectors(4, FLOATS), arguments.vectors(5, INTS)
    candidate, least_tally = arguments.integer(6), arguments.integer(7)

    def address(pointer: Any, index: Any) -> Any:
        return builder.gep(pointer, [cgutils.intp_t(index) if isinstance(index, int) else index])

    def load(pointer: Any, index: Any) -> Any:
        return builder.load(address(pointer, index), align=1)

    def row_at(position: Any) -> Any:
        return builder.zext(load(ordered.data, position), cgutils.intp_t)

    mean, weight, earlier_best = (load(scores, row) for row in (MEAN, WEIGHT, BEST_SCORE))
    tally_range = load(cuts, TALLY_RANGE)
    # The tally starts below zero, so that one unsigned comparison tests for enough rows on both sides.
    starts = FLOATS(None), builder.neg(least_tally), INTS(None), earlier_best, load(cuts, BEST_POSITION)
    carried = [cgutils.alloca_once_value(builder, start) for start in starts]

    with cgutils.for_range(builder, builder.sub(ordered.nitems, cgutils.intp_t(1))) as loop:
        left_sum, tally, position, best, best_position = map(builder.load, carried)
        row, following = row_at(loop.index), row_at(builder.add(loop.index, cgutils.intp_t(1)))
        left_sum, tally = builder.fadd(left_sum, load(sums, row)), builder.add(tally, load(tallies, row))
        left = builder.sitofp(builder.and_(tally, INTS([ONE_ROW - 1] * LANES)), FLOATS)
        centred = builder.fsub(left_sum, builder.fmul(mean, left))
        score = builder.fdiv(builder.fmul(centred, centred), builder.fmul(left, builder.fsub(weight, left)))
        is_untied = builder.fcmp_ordered("<", *(spread(builder, load(values.data, own)) for own in (row, following)))
        is_allowed = builder.and_(is_untied, builder.icmp_unsigned("<", tally, tally_range))
        score = builder.select(is_allowed, score, FLOATS(None))
        best_position = builder.select(builder.fcmp_ordered(">", score, best), position, best_position)
        ends = left_sum, tally, builder.add(position, INTS([1] * LANES)), larger(builder, score, best), best_position
        for value, variable in zip(ends, carried, strict=True):
            builder.store(value, variable)

    best, best_position = map(builder.load, carried[-2:])
    winner = builder.select(builder.fcmp_ordered(">", best, earlier_best), candidate, load(cuts, BEST_CANDIDATE))
    builder.store(best, address(scores, BEST_SCORE), align=4)
    builder.store(winner, address(cuts, BEST_CANDIDATE), align=4)
    builder.store(best_position, address(cuts, BEST_POSITION), align=4)
    return context.get_dummy_value()


def _typed(
    _: Any, ordered: Any, values: Any, sums: Any, tallies: Any, scores: Any, cuts: Any, candidate: Any, least_tally: Any
) -> Any:
    return types.void(ordered, values, sums, tallies, scores, cuts, candidate, least_tally), _emit


scan_targets: Any = intrinsic(_typed)
"""``scan_targets(ordered, values, sums, tallies, scores, cuts, candidate, least_tally)``, callable from compiled code.

``ordered`` lists rows by their ``values`` (n,). ``sums`` and ``tallies`` (n, LANES) hold a row's weighted target and
its tally in the lanes whose node has it, and zero in the others. A cut is allowed if the tally on its left is at least
``least_tally``, and above it by less than TALLY_RANGE. Where one beats BEST_SCORE, that is replaced, and the lane
notes ``candidate`` and the position in ``ordered`` of the last row on the left.
"""
