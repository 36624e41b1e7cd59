"""Bands from a model's own past errors, scaled to current volatility.

Each past error is divided by the volatility known at its origin. A band's half-width is a quantile of those
sizes, times today's volatility. Bands are symmetric: a record of a few cycles cannot tell skew from luck.
"""

import numpy as np
import pandas as pd

from curvehouse_models.arrays import Floats
from curvehouse_models.walk_forward import MIN_REALISED_ERRORS

VERSION = 1
COVERAGES = (0.5, 0.8, 0.95)
_HALF_LIFE_MONTHS = 6
_MIN_VOLATILITY_PCT = 0.001


def volatility(values: Floats) -> Floats:
    """The exponentially weighted size of monthly changes (T, K). Each row uses only the rows up to it."""
    squares = pd.DataFrame(np.diff(values, axis=0, prepend=np.nan) ** 2)
    variance: Floats = squares.ewm(halflife=_HALF_LIFE_MONTHS).mean().to_numpy(dtype=float)
    return np.maximum(np.sqrt(variance), _MIN_VOLATILITY_PCT)


def half_widths(errors: Floats, scale: Floats) -> Floats:
    """(coverages, K) at the last row, from ``errors`` (T, K) that are NaN until realised; NaN with too few."""
    sizes = np.sort(np.abs(errors) / scale, axis=0)
    count = np.isfinite(sizes).sum(axis=0)
    position = np.outer(COVERAGES, np.maximum(count - 1, 0))
    below, above = (np.take_along_axis(sizes, side(position).astype(int), axis=0) for side in (np.floor, np.ceil))
    quantiles = below + (above - below) * (position % 1)
    return np.where(count >= MIN_REALISED_ERRORS, quantiles * scale[-1], np.nan)
