"""The forest's inner loop: score every cut of eight columns at once, from both ends, in vector lanes.

Numba's auto-vectoriser cannot turn running sums sideways, so this loop is written in LLVM's
portable vector types. It compiles to AVX2 or AVX-512 on x86 and to NEON on Arm.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

COLUMNS = 8
LANES = 2 * COLUMNS


def _emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    ints, floats = ir.VectorType(ir.IntType(32), LANES), ir.VectorType(ir.FloatType(), LANES)
    halves = ir.VectorType(ir.IntType(32), COLUMNS)

    def vectors(position: int, kind: Any) -> tuple[Any, Any]:
        array = context.make_array(signature.args[position])(context, builder, args[position])
        return builder.bitcast(array.data, kind.as_pointer()), builder.extract_value(array.shape, 0)

    def spread(position: int) -> Any:
        value = context.cast(builder, args[position], signature.args[position], types.int32)
        first = builder.insert_element(ints(None), value, ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ints(None))

    slots, n_slots = vectors(0, ints)
    out, _ = vectors(1, ir.VectorType(ir.FloatType(), COLUMNS))
    bits, weight, min_leaf, n_cuts = (spread(position) for position in range(2, 6))
    zero, one = ints(None), ints([1] * LANES)
    weight_mask, weight = builder.sub(builder.shl(one, bits), one), builder.sitofp(weight, floats)
    running = cgutils.alloca_once_value(builder, zero)
    # Cuts are numbered from the first that is allowed, so that one unsigned comparison tests both limits.
    count = cgutils.alloca_once_value(builder, builder.neg(min_leaf))
    best = cgutils.alloca_once_value(builder, floats(None))

    with cgutils.for_range(builder, n_slots) as loop:
        address = builder.gep(slots, [loop.index])
        slot = builder.load(address, align=4)
        builder.store(zero, address, align=4)
        packed = builder.add(builder.load(running), slot)
        cut = builder.sub(builder.load(count), builder.sext(builder.icmp_signed("!=", slot, zero), ints))
        builder.store(packed, running)
        builder.store(cut, count)
        left_sum = builder.sitofp(builder.ashr(packed, bits), floats)
        left = builder.sitofp(builder.and_(packed, weight_mask), floats)
        score = builder.fdiv(builder.fmul(left_sum, left_sum), builder.fmul(left, builder.fsub(weight, left)))
        allowed = builder.icmp_unsigned("<", cut, n_cuts)
        score, so_far = builder.select(allowed, score, floats(None)), builder.load(best)
        builder.store(builder.select(builder.fcmp_ordered(">", score, so_far), score, so_far), best)

    lower, upper = (
        builder.shuffle_vector(builder.load(best), floats(None), halves(list(range(start, start + COLUMNS))))
        for start in (0, COLUMNS)
    )
    builder.store(builder.select(builder.fcmp_ordered(">", upper, lower), upper, lower), out, align=4)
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
