"""Rounding that still adds up once it is printed."""

from collections.abc import Sequence

import numpy as np


def gap_bp(first_pct: float, second_pct: float) -> int:
    """The difference between two yields as they are printed, to two decimals."""
    return round(100 * (round(float(first_pct), 2) - round(float(second_pct), 2)))


def whole_parts(parts: Sequence[float], total: int) -> list[int]:
    """Whole numbers near ``parts`` that add up to ``total``. A part of zero stays zero, unless all are."""
    exact = np.array(parts, dtype=float)
    whole = exact.round()
    while shortfall := total - whole.sum():
        step = np.sign(shortfall)
        whole[np.argmax(np.where(exact == 0, -np.inf, step * (exact - whole)))] += step
    return [int(part) for part in whole]
