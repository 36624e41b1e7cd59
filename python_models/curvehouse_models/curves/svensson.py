"""Nelson-Siegel and Svensson curves in the form of Diebold and Li (2006).

A curve is a level, a slope and one or two humps, whose places are set by decays (per month). For given
decays the betas are least squares, so the search here is over the two decays alone. Betas stay within
100 percentage points: near-equal decays would otherwise trade them off without limit.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.optimize import lsq_linear

from curvehouse_models.arrays import Floats

BASELINE_DECAYS = (0.0609, 0.01)
BETA_LIMIT = 100.0
MAX_DECAY = 0.4
_MIN_GRID_DECAY = 0.001
_GRID = np.geomspace(_MIN_GRID_DECAY, MAX_DECAY, 90)


@dataclass(frozen=True)
class CurveFit:
    """Betas (3,) with one decay, or (4,) with two."""

    betas: Floats
    decays: Floats
    rmse_pct: float


def loadings(maturities: Floats, decays: Floats) -> Floats:
    """Factor loadings (..., K, 2 + D) for decays (..., D)."""
    x = decays[..., None, :] * maturities[:, None]
    slope = -np.expm1(-x) / x
    return np.concatenate([np.ones_like(x[..., :1]), slope[..., :1], slope - np.exp(-x)], axis=-1)


def fit_betas(maturities: Floats, yields: Floats, decays: Floats, *, has_floor: bool = False) -> CurveFit:
    """Least-squares betas. ``has_floor`` keeps both ends of the curve, beta0 and beta0 + beta1, above zero."""
    design = loadings(maturities, decays)
    lower = np.full(design.shape[1], -BETA_LIMIT)
    if has_floor:
        design[:, 0] -= design[:, 1]
        lower[:2] = 0
    betas: Floats = np.linalg.lstsq(design, yields)[0].astype(float)
    if (betas < lower).any() or (betas > BETA_LIMIT).any():
        betas = np.clip(lsq_linear(design, yields, (lower, BETA_LIMIT), method="bvls").x, lower, BETA_LIMIT)
    rmse = float(np.sqrt(np.mean((design @ betas - yields) ** 2)))
    if has_floor:
        betas[1] -= betas[0]
    return CurveFit(betas, decays, rmse)


def _solvers(maturities: Floats, pairs: Floats) -> Floats:
    """For each pair of decays, the matrix (4 + K, K) that turns yields into betas and residuals."""
    design = loadings(maturities, pairs)
    inverse = np.linalg.pinv(design)
    return np.concatenate([inverse, np.eye(len(maturities)) - design @ inverse], axis=1)


@lru_cache(maxsize=4)
def _grid(maturities: tuple[float, ...]) -> tuple[Floats, Floats]:
    pairs = np.column_stack([_GRID[side] for side in np.tril_indices(len(_GRID), -1)])
    return pairs, _solvers(np.array(maturities), pairs)


def _best_pair(pairs: Floats, solvers: Floats, curves: Floats) -> Floats:
    costs = np.zeros(len(pairs))
    for curve in curves:
        solved = (solvers.reshape(-1, len(curve)) @ curve).reshape(len(pairs), -1)
        costs += np.einsum("ij,ij->i", solved[:, 4:], solved[:, 4:])
        costs[(np.abs(solved[:, :4]) > BETA_LIMIT).any(axis=1)] = np.inf
    return np.array(pairs[np.argmin(costs)])


def search_decays(maturities: Floats, curves: Floats) -> Floats:
    """The one pair of decays that fits ``curves`` (n, K) best: a fixed grid, then a shrinking local one."""
    best = _best_pair(*_grid(tuple(maturities)), curves)
    offsets = np.stack(np.meshgrid(*[[0.0, -0.5, 0.5, -1.0, 1.0]] * 2), axis=-1).reshape(-1, 2)
    step = np.log(_GRID[1] / _GRID[0])
    for shrink in (1, 1, 0.5, 0.25, 0.125, 0.03):
        pairs = np.clip(best * np.exp(offsets * step * shrink), _MIN_GRID_DECAY, MAX_DECAY)
        pairs = pairs[pairs[:, 0] > pairs[:, 1]]
        best = _best_pair(pairs, _solvers(maturities, pairs), curves)
    return best
