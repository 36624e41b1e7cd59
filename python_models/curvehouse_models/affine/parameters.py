"""Where each parameter lies in a particle, and the model's matrices as read from it.

A particle is a flat vector, so that the sampler can move any block of it without knowing the model. Stored
particles have this layout too. The three equations are those of the level, the slope and the curvature.
"""

import numpy as np

from curvehouse_models.arrays import Floats, compiled

DRIFT = 0
"""k, the drift under the pricing measure, in millionths."""
ROOTS = slice(1, 4)
"""g, the diagonal of the transition under the pricing measure, largest first."""
LOG_PRICING_ERROR = 4
LOG_SIGMA_DIAGONAL = slice(5, 8)
SIGMA_BELOW_DIAGONAL = slice(8, 11)
"""Row by row, in millionths."""
RISK_CONSTANTS = slice(11, 14)
"""What the physical mu adds to the pricing measure's."""
RISK_LOADINGS = slice(14, 23)
"""What the physical Phi adds to the pricing measure's, row by row."""
ATANH_LATENT_PERSISTENCE = slice(23, 26)
LOG_LATENT_VOLATILITY = slice(26, 29)
"""Minus infinity in an equation that has no latent factor."""

SIZE = 29
POSITIONS = np.arange(SIZE)
SLOPE_RISK_IN_LEVEL = int(POSITIONS[RISK_LOADINGS].reshape(3, 3)[0, 1])
MILLIONTH = 1e-6


@compiled
def shock_loadings(theta: Floats) -> Floats:
    """Sigma (3, 3), lower triangular."""
    log_diagonal = theta[LOG_SIGMA_DIAGONAL]
    level_in_slope, level_in_curvature, slope_in_curvature = theta[SIGMA_BELOW_DIAGONAL]
    sigma = np.zeros((3, 3))
    for i in range(3):
        sigma[i, i] = np.exp(log_diagonal[i])
    sigma[1, 0] = level_in_slope * MILLIONTH
    sigma[2, 0] = level_in_curvature * MILLIONTH
    sigma[2, 1] = slope_in_curvature * MILLIONTH
    return sigma
