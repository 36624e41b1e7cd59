"""McCracken and Ng's (2016) preparation of a panel: outliers out, then gaps filled from factors by EM."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import eigh

from curvehouse_models.arrays import Bools, Floats
from curvehouse_models.walk_forward import NoForecast

N_FACTORS = 8
MIN_OBSERVED_MONTHS = 36
_OUTLIER_RANGES = 10


@dataclass(frozen=True)
class CleanPanel:
    kept: Bools
    """Which of the original series remain."""
    values: Floats
    """(T, kept), complete."""
    factors: Floats
    """(T, r)"""


def signed(vectors: Floats) -> Floats:
    """Flip eigenvectors (..., n, r) so that each one's largest entry is positive."""
    largest = np.take_along_axis(vectors, np.abs(vectors).argmax(axis=-2)[..., None, :], axis=-2)
    return np.asarray(vectors * np.sign(largest))


def impute(x: Floats, n_factors: int, *, tolerance: float = 1e-6, iterations: int = 50) -> tuple[Floats, Floats]:
    """Fill the gaps in ``x`` (T, N), leaving observed cells as they are. Returns it, and its factors (T, r)."""
    missing, n_series = np.isnan(x), x.shape[1]
    filled, common = np.where(missing, np.nanmean(x, axis=0), x), None
    top = [max(n_series - n_factors, 0), n_series - 1]
    for _ in range(iterations):
        mean, spread = filled.mean(axis=0), filled.std(axis=0, ddof=1)
        standard = (filled - mean) / spread
        loadings = signed(eigh(standard.T @ standard, subset_by_index=top)[1][:, ::-1])
        scores = standard @ loadings
        previous, common = common, scores @ loadings.T
        has_settled = previous is not None and ((common - previous) ** 2).sum() <= tolerance * (previous**2).sum()
        if has_settled or not missing.any():
            break
        filled = np.where(missing, common * spread + mean, x)
    return filled, scores / np.sqrt(n_series)


def clean(x: Floats) -> CleanPanel:
    """Prepare the transformed series ``x`` (T, N), which must hold nothing from after the origin."""
    kept = np.isfinite(x).sum(axis=0) >= MIN_OBSERVED_MONTHS
    if not kept.any():
        raise NoForecast(f"no macro series has {MIN_OBSERVED_MONTHS} months of history")
    low, median, high = np.nanpercentile(x[:, kept], [25, 50, 75], axis=0)
    x = np.where(np.abs(x[:, kept] - median) > _OUTLIER_RANGES * (high - low), np.nan, x[:, kept])
    varies = np.fmax.reduce(x) > np.fmin.reduce(x)
    if not varies.any():
        raise NoForecast("no macro series varies")
    kept[kept] = varies
    return CleanPanel(kept, *impute(x[:, varies], N_FACTORS))
