"""Bond prices in the form of Joslin, Singleton and Zhu (2011), rotated onto three yield portfolios P = W y.

Under the pricing measure the hidden state has a diagonal transition g, a drift k on its first element, and
the short rate is its sum. Yields here are decimals a month: convexity is quadratic, so units matter.
"""

import numpy as np

from curvehouse_models.affine.parameters import (
    DRIFT,
    MILLIONTH,
    RISK_CONSTANTS,
    RISK_LOADINGS,
    ROOTS,
    shock_loadings,
)
from curvehouse_models.arrays import Floats, compiled

ESTIMATION_MATURITIES = np.array([12, 24, 36, 48, 60, 84, 120])
LONGEST = 120


def portfolio_weights(yields: Floats) -> Floats:
    """W (3, 7): the principal components of ``yields`` (T, 7), scaled to read as level, slope and curvature."""
    level, slope, curvature = components = np.linalg.eigh(np.cov(yields.T)).eigenvectors.T[::-1][:3]
    scales = np.array([level.sum(), slope[-1] - slope[0], curvature[-1] + curvature[0] - 2 * curvature[2]])
    return np.ascontiguousarray(components / scales[:, None])


@compiled
def product(a: Floats, b: Floats) -> Floats:
    """A plain loop, which at these sizes is several times faster than a call to BLAS."""
    out = np.zeros((a.shape[0], b.shape[1]))
    for i in range(a.shape[0]):
        for k in range(a.shape[1]):
            for j in range(b.shape[1]):
                out[i, j] += a[i, k] * b[k, j]
    return out


@compiled
def inverse(m: Floats) -> Floats:
    """Of a 3 x 3 matrix; infinite or NaN if it is singular."""
    out = np.empty((3, 3))
    for i in range(3):
        for j in range(3):
            a, b, c, d = (i + 1) % 3, (i + 2) % 3, (j + 1) % 3, (j + 2) % 3
            out[j, i] = m[a, c] * m[b, d] - m[a, d] * m[b, c]
    out /= m[0, 0] * out[0, 0] + m[0, 1] * out[1, 0] + m[0, 2] * out[2, 0]
    return out


@compiled
def price(theta: Floats, w: Floats, maturities: np.ndarray) -> tuple[Floats, Floats, Floats, Floats]:
    """A (n,) and B (n, 3) of the yields A + B P at ``maturities``, and the physical mu (3,) and Phi (3, 3)."""
    k, g = theta[DRIFT] * MILLIONTH, theta[ROOTS]
    b = np.zeros((LONGEST + 1, 3))
    for n in range(LONGEST):
        for i in range(3):
            b[n + 1, i] = g[i] * b[n, i] - 1
    u = np.zeros((3, 3))
    for j, n in enumerate(ESTIMATION_MATURITIES):
        for row in range(3):
            for i in range(3):
                u[row, i] -= w[row, j] * b[n, i] / n
    to_state = inverse(u)
    root = product(to_state, shock_loadings(theta))
    a = np.zeros(LONGEST + 1)
    for n in range(LONGEST):
        variance = 0.0
        for j in range(3):
            variance += (b[n, 0] * root[0, j] + b[n, 1] * root[1, j] + b[n, 2] * root[2, j]) ** 2
        a[n + 1] = a[n] + k * b[n, 0] + 0.5 * variance
    c = np.zeros(3)
    for j, n in enumerate(ESTIMATION_MATURITIES):
        for row in range(3):
            c[row] -= w[row, j] * a[n] / n

    intercepts, slopes = np.empty(len(maturities)), np.zeros((len(maturities), 3))
    for j, n in enumerate(maturities):
        intercepts[j] = -a[n] / n
        for column in range(3):
            for i in range(3):
                slopes[j, column] -= b[n, i] / n * to_state[i, column]
            intercepts[j] -= slopes[j, column] * c[column]
    risk_constants, risk_loadings = theta[RISK_CONSTANTS], theta[RISK_LOADINGS].copy().reshape(3, 3)
    mu, phi = np.empty(3), np.zeros((3, 3))
    for row in range(3):
        mu[row] = k * u[row, 0] + c[row] + risk_constants[row]
        for column in range(3):
            for i in range(3):
                phi[row, column] += u[row, i] * g[i] * to_state[i, column]
            mu[row] -= phi[row, column] * c[column]
            phi[row, column] += risk_loadings[row, column]
    return intercepts, slopes, mu, phi


@compiled
def is_stationary(phi: Floats) -> bool:
    """Jury's test that a 3 x 3 matrix has every eigenvalue inside the unit circle."""
    trace, minors, determinant = 0.0, 0.0, 0.0
    for i in range(3):
        j, k = (i + 1) % 3, (i + 2) % 3
        trace += phi[i, i]
        minors += phi[i, i] * phi[j, j] - phi[i, j] * phi[j, i]
        determinant += phi[0, i] * (phi[1, j] * phi[2, k] - phi[1, k] * phi[2, j])
    return bool(
        abs(trace + determinant) < 1 + minors and abs(minors - trace * determinant) < 1 - determinant * determinant
    )
