"""Array aliases, and the one way this package compiles a function."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]

_F = TypeVar("_F", bound=Callable[..., Any])


def compiled(function: _F) -> _F:
    """Compile with Numba, cached on disk. No fast-math: results must repeat to the bit."""
    import numba  # slow to load, and most commands compile nothing

    return cast(_F, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def lagged(values: Floats, lags: range) -> Floats:
    """Stack lags of ``values`` (T, ...) on a new last axis; rows without a lag are NaN."""
    out = np.full((*values.shape, len(lags)), np.nan)
    for position, lag in enumerate(lags):
        out[lag:, ..., position] = values[: max(len(values) - lag, 0)]
    return out
