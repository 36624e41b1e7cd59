"""The inner loop of ``splits``: score every cut of eight columns at once, from both ends, in vector lanes."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from curvehouse_models.forest.vectors import FLOATS, INTS, LANES, Arguments, larger

COLUMNS = LANES // 2


def _emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    arguments, halves = Arguments(context, builder, signature, args), ir.VectorType(ir.IntType(32), COLUMNS)
    slots, n_slots = arguments.vectors(0, INTS), builder.extract_value(arguments.array(0).shape, 0)
    out = arguments.vectors(1, ir.VectorType(ir.FloatType(), COLUMNS))
    bits, weight, min_leaf, n_cuts = map(arguments.integer, range(2, 6))
    zero, one = INTS(None), INTS([1] * LANES)
    weight_mask, weight = builder.sub(builder.shl(one, bits), one), builder.sitofp(weight, FLOATS)
    running = cgutils.alloca_once_value(builder, zero)
    # Cuts are numbered from the first that is allowed, so that one unsigned comparison tests both limits.
    count = cgutils.alloca_once_value(builder, builder.neg(min_leaf))
    best = cgutils.alloca_once_value(builder, FLOATS(None))

    with cgutils.for_range(builder, n_slots) as loop:
        address = builder.gep(slots, [loop.index])
        slot = builder.load(address, align=4)
        builder.store(zero, address, align=4)
        packed = builder.add(builder.load(running), slot)
        cut = builder.sub(builder.load(count), builder.sext(builder.icmp_signed("!=", slot, zero), INTS))
        builder.store(packed, running)
        builder.store(cut, count)
        left_sum = builder.sitofp(builder.ashr(packed, bits), FLOATS)
        left = builder.sitofp(builder.and_(packed, weight_mask), FLOATS)
        score = builder.fdiv(builder.fmul(left_sum, left_sum), builder.fmul(left, builder.fsub(weight, left)))
        allowed = builder.icmp_unsigned("<", cut, n_cuts)
        builder.store(larger(builder, builder.select(allowed, score, FLOATS(None)), builder.load(best)), best)

    lower, upper = (
        builder.shuffle_vector(builder.load(best), FLOATS(None), halves(list(range(start, start + COLUMNS))))
        for start in (0, COLUMNS)
    )
    builder.store(larger(builder, upper, lower), out, align=4)
    return context.get_dummy_value()


def _typed(_: Any, slots: Any, out: Any, bits: Any, weight: Any, min_leaf: Any, n_cuts: Any) -> Any:
    return types.void(slots, out, bits, weight, min_leaf, n_cuts), _emit


scan_lanes: Any = intrinsic(_typed)
"""``scan_lanes(slots, out, bits, weight, min_leaf, n_cuts)``, callable from compiled code.

``slots`` (half the ranks, LANES) int32 holds zero or a row's packed ``target << bits | weight``. A column has two
lanes, COLUMNS apart: one runs up from its lowest rank, and the other down from its highest. ``out[:COLUMNS]`` float32
receives each column's largest ``sum^2 / (weight * other_weight)`` over the ``n_cuts`` cuts that leave ``min_leaf``
rows or more on each side. ``slots`` is cleared on the way.
"""
