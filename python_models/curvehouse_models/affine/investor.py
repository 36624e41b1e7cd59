"""An investor with power utility who splits wealth between one bond and the bill."""

import numpy as np
from scipy.optimize import brentq

from curvehouse_models.arrays import Floats

RISK_AVERSIONS = (3, 5)
_LARGEST_WEIGHT = 1000.0
_LARGEST_LOSS = 1 - 1e-9
"""As a share of wealth."""


def bond_weight(log_excess_returns: Floats, probabilities: Floats, risk_aversion: float) -> float:
    """The unbounded optimum, among weights that leave wealth positive in every outcome.

    Expected utility is concave in the weight, so the optimum under bounds is this one clipped to them.
    """
    x = np.expm1(log_excess_returns)

    def marginal(weight: float) -> float:
        return float(probabilities @ (x / (1 + weight * x) ** risk_aversion))

    best, worst = max(x.max(), 1 / _LARGEST_WEIGHT), min(x.min(), -1 / _LARGEST_WEIGHT)
    low, high = -_LARGEST_LOSS / best, -_LARGEST_LOSS / worst
    if marginal(low) <= 0:
        return float(low)
    if marginal(high) >= 0:
        return float(high)
    return float(brentq(marginal, low, high, xtol=1e-8))
