"""The likelihood, with a Kalman filter for each particle.

P is priced exactly, which leaves four independent pricing errors among seven yields. Its surprises
s_t = P_t - mu - Phi P_{t-1} are the latent Z_{t-1} plus noise. The filter always carries three latent
states; one that a model lacks has no variance. Once the state's variance has converged, only means move.
"""

import numpy as np

from curvehouse_models.affine.parameters import (
    ATANH_LATENT_PERSISTENCE,
    LOG_LATENT_VOLATILITY,
    LOG_PRICING_ERROR,
    LOG_SIGMA_DIAGONAL,
    ROOTS,
    shock_loadings,
)
from curvehouse_models.affine.pricing import ESTIMATION_MATURITIES, inverse, is_stationary, price, product
from curvehouse_models.arrays import Floats, compiled

_LOG_2PI = float(np.log(2 * np.pi))
_MIN_ROOT_GAP = 1e-4
"""Nearer roots make the rotation singular."""


@compiled
def filter_latents(
    theta: Floats, mu: Floats, phi: Floats, p: Floats, means: Floats, variances: Floats
) -> tuple[float, float, Floats]:
    """Log densities of the transitions in ``p`` (T, 3): of all but the last, and of the last; and Var(Z_T).

    ``means`` (T, 3) receives E[Z_t | data to t], and ``variances`` (T, 3) the matching variances.
    """
    persistence = np.tanh(theta[ATANH_LATENT_PERSISTENCE])
    shock_variance = np.exp(2 * theta[LOG_LATENT_VOLATILITY])
    # Whitened by Sigma, a month's three observations are independent and can be absorbed one at a time.
    h = inverse(shock_loadings(theta))
    constant = -1.5 * _LOG_2PI - theta[LOG_SIGMA_DIAGONAL].sum()
    v = np.diag(shock_variance / (1 - persistence * persistence))
    gain, precision, vh = np.zeros((3, 3)), np.ones(3), np.zeros(3)
    a0 = a1 = a2 = log_scale = earlier = last = 0.0
    has_converged = False
    for i in range(3):
        means[0, i], variances[0, i] = 0.0, v[i, i]
    for t in range(1, len(p)):
        if not has_converged:
            determinant = 1.0
            for row in range(3):
                f = 1.0
                for i in range(3):
                    vh[i] = v[i, 0] * h[row, 0] + v[i, 1] * h[row, 1] + v[i, 2] * h[row, 2]
                    f += h[row, i] * vh[i]
                precision[row] = 1 / f
                determinant *= f
                for i in range(3):
                    gain[row, i] = vh[i] * precision[row]
                    for j in range(3):
                        v[i, j] -= gain[row, i] * vh[j]
            log_scale, has_converged = -0.5 * np.log(determinant), True
            for i in range(3):
                for j in range(3):
                    v[i, j] *= persistence[i] * persistence[j]
                v[i, i] += shock_variance[i]
                has_converged &= abs(v[i, i] - variances[t - 1, i]) <= 1e-11 * v[i, i]
        x0, x1, x2 = p[t - 1, 0], p[t - 1, 1], p[t - 1, 2]
        s0 = p[t, 0] - mu[0] - phi[0, 0] * x0 - phi[0, 1] * x1 - phi[0, 2] * x2
        s1 = p[t, 1] - mu[1] - phi[1, 0] * x0 - phi[1, 1] * x1 - phi[1, 2] * x2
        s2 = p[t, 2] - mu[2] - phi[2, 0] * x0 - phi[2, 1] * x1 - phi[2, 2] * x2
        earlier += last
        last = constant + log_scale
        for row in range(3):
            e = h[row, 0] * (s0 - a0) + h[row, 1] * (s1 - a1) + h[row, 2] * (s2 - a2)
            last -= 0.5 * e * e * precision[row]
            a0, a1, a2 = a0 + gain[row, 0] * e, a1 + gain[row, 1] * e, a2 + gain[row, 2] * e
        a0, a1, a2 = persistence[0] * a0, persistence[1] * a1, persistence[2] * a2
        means[t, 0], means[t, 1], means[t, 2] = a0, a1, a2
        for i in range(3):
            variances[t, i] = v[i, i]
    return earlier, last, v


@compiled
def _pricing_density(theta: Floats, a: Floats, b: Floats, rows: Floats, n_months: int) -> float:
    """``rows`` (r, 11) has the same cross-products as the months' (1, P, y)."""
    squares = 0.0
    for row in rows:
        one, level, slope, curvature = row[:4]
        for j, observed in enumerate(row[4:]):
            squares += (observed - a[j] * one - b[j, 0] * level - b[j, 1] * slope - b[j, 2] * curvature) ** 2
    log_error = theta[LOG_PRICING_ERROR]
    return float(-n_months * (2 * _LOG_2PI + 4 * log_error) - 0.5 * squares * np.exp(-2 * log_error))


@compiled
def _log_likelihoods(thetas: Floats, w: Floats, p: Floats, earlier_rows: Floats, last_row: Floats) -> Floats:
    out = np.full((len(thetas), 2), -np.inf)
    means, variances = np.empty_like(p), np.empty_like(p)
    for i, theta in enumerate(thetas):
        g1, g2, g3 = theta[ROOTS]
        if not (g1 < 1 and g3 > 0 and min(g1 - g2, g2 - g3) > _MIN_ROOT_GAP):
            continue
        a, b, mu, phi = price(theta, w, ESTIMATION_MATURITIES)
        if is_stationary(phi):
            earlier, last, _ = filter_latents(theta, mu, phi, p, means, variances)
            earlier += _pricing_density(theta, a, b, earlier_rows, len(p) - 1)
            last += _pricing_density(theta, a, b, last_row, 1)
            if np.isfinite(earlier + last):
                out[i, 0], out[i, 1] = earlier, last
    return out


class Likelihood:
    """Of ``yields`` (T, 7), for many parameter vectors at once, on one core: chains run side by side."""

    def __init__(self, w: Floats, yields: Floats) -> None:
        p = product(yields, np.ascontiguousarray(w.T))
        rows = np.column_stack([np.ones(len(p)), p, yields])
        self._data = w, p, np.ascontiguousarray(np.linalg.qr(rows[:-1], mode="r")), rows[-1:].copy()

    def __call__(self, thetas: Floats) -> Floats:
        """(N, 2): the log density of all months but the last, and of the last; -inf outside the support."""
        return _log_likelihoods(np.ascontiguousarray(thetas), *self._data)
