"""Sixteen numbers at once, in LLVM's portable vector types.

Numba's auto-vectoriser cannot turn running sums sideways, so the forest's inner loops are written in these. They
compile to AVX2 or AVX-512 on x86 and to NEON on Arm.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numpy.typing import NDArray

LANES = 16
INTS, FLOATS = ir.VectorType(ir.IntType(32), LANES), ir.VectorType(ir.FloatType(), LANES)


def zero_vectors(count: int) -> NDArray[np.int32]:
    """Shape (count, LANES). They start on a cache line, so that none straddles two."""
    room = np.zeros((count + 1) * LANES, np.int32)
    start = -np.int64(room.ctypes.data) % 64 // 4
    return room[start : start + count * LANES].reshape((-1, LANES))


def spread(builder: Any, value: Any) -> Any:
    """One number in every lane."""
    blank = ir.VectorType(value.type, LANES)(None)
    return builder.shuffle_vector(builder.insert_element(blank, value, ir.IntType(32)(0)), blank, INTS(None))


def larger(builder: Any, first: Any, second: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", first, second), first, second)


class Arguments:
    """Those of an intrinsic, by position."""

    def __init__(self, context: Any, builder: Any, signature: Any, values: Any) -> None:
        self._context, self._builder, self._types, self._values = context, builder, signature.args, values

    def array(self, position: int) -> Any:
        return self._context.make_array(self._types[position])(self._context, self._builder, self._values[position])

    def vectors(self, position: int, kind: Any) -> Any:
        """A pointer to an array's data, taken as vectors."""
        return self._builder.bitcast(self.array(position).data, kind.as_pointer())

    def integer(self, position: int) -> Any:
        """In every lane."""
        value = self._context.cast(self._builder, self._values[position], self._types[position], types.int32)
        return spread(self._builder, value)
