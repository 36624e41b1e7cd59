"""The shape that bands and paths give a forecast error: Student's t, slowed below the lower bound."""

import numpy as np
from scipy import special

from curvehouse_models.arrays import Floats

DEGREES_OF_FREEDOM = 5
PACE_BELOW_BOUND = 0.25
MEAN_ABSOLUTE_T = float(
    2 * np.sqrt(DEGREES_OF_FREEDOM) / (DEGREES_OF_FREEDOM - 1) / special.beta(DEGREES_OF_FREEDOM / 2, 0.5)
)


def typical_errors_at(probability: float | Floats) -> Floats:
    """The quantile of an error that meets no bound, as a multiple of its expected absolute size."""
    return np.asarray(special.stdtrit(DEGREES_OF_FREEDOM, probability) / MEAN_ABSOLUTE_T)


def slowed_below_bound(errors: Floats, room: Floats) -> Floats:
    """``errors``, with the part of any fall that goes beyond ``room`` compressed."""
    return np.asarray(errors + (1 - PACE_BELOW_BOUND) * np.maximum(-errors - room, 0))
