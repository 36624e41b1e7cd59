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
    bits, weight, too_few, too_many = (spread(position) for position in range(2, 6))
    zero, one = ints(None), ints([1] * LANES)
    weight_mask, weight = builder.sub(builder.shl(one, bits), one), builder.sitofp(weight, floats)
    running, count = (cgutils.alloca_once_value(builder, zero) for _ in range(2))
    best = cgutils.alloca_once_value(builder, floats(None))

    with cgutils.for_range(builder, n_slots) as loop:
        address = builder.gep(slots, [loop.index])
        slot = builder.load(address, align=4)
        builder.store(zero, address, align=4)
        packed = builder.add(builder.load(running), slot)
        rows = builder.sub(builder.load(count), builder.sext(builder.icmp_signed("!=", slot, zero), ints))
        builder.store(packed, running)
        builder.store(rows, count)
        left_sum = builder.sitofp(builder.ashr(packed, bits), floats)
        left = builder.sitofp(builder.and_(packed, weight_mask), floats)
        score = builder.fdiv(builder.fmul(left_sum, left_sum), builder.fmul(left, builder.fsub(weight, left)))
        allowed = builder.and_(builder.icmp_signed(">", rows, too_few), builder.icmp_signed("<", rows, too_many))
        score, so_far = builder.select(allowed, score, floats(None)), builder.load(best)
        builder.store(builder.select(builder.fcmp_ordered(">", score, so_far), score, so_far), best)

    lower, upper = (
        builder.shuffle_vector(builder.load(best), floats(None), halves(list(range(start, start + COLUMNS))))
        for start in (0, COLUMNS)
    )
    builder.store(builder.select(builder.fcmp_ordered(">", upper, lower), upper, lower), out, align=4)
    return context.get_dummy_value()


def _typed(_: Any, slots: Any, out: Any, bits: Any, weight: Any, too_few: Any, too_many: Any) -> Any:
    return types.void(slots, out, bits, weight, too_few, too_many), _emit


scan_lanes: Any = intrinsic(_typed)
"""``scan_lanes(slots, out, bits, weight, too_few, too_many)``, callable from compiled code.

``slots`` (half the ranks, LANES) int32 holds zero or a row's packed ``target << bits | weight``. A column has two
lanes, COLUMNS apart: one runs up from its lowest rank, and the other down from its highest. ``out[:COLUMNS]`` float32
receives each column's largest ``sum^2 / (weight * other_weight)`` over the cuts that leave more than ``too_few`` and
fewer than ``too_many`` rows on one side. ``slots`` is cleared on the way.
"""
