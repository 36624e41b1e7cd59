"""The autoregression and the factor model, with orders chosen by BIC.

Both regress the h-month target directly on the latest observations. Every candidate is scored on the same
rows. With columns in nested order, one Cholesky factor of the cross-products gives every nested model's
residual sum of squares, so 96 factorisations score all 1,152 factor models.
"""

import numpy as np
from scipy.linalg.lapack import dpotrf

from curvehouse_models.arrays import Floats, Ints, lagged
from curvehouse_models.walk_forward import training_set

MAX_TERMS = 12


def _nested_bic(gram: Floats, columns: Ints, n_rows: int) -> Floats:
    """The BIC of the regression on the first 1, 2, ... of ``columns``. The target is the Gram matrix's last."""
    order = np.append(columns, -1)
    explained = np.cumsum(dpotrf(gram[order[:, None], order], lower=True)[0][-1, :-1] ** 2)
    rss = np.maximum(gram[-1, -1] - explained, 1e-300)
    return np.asarray(n_rows * np.log(rss / n_rows) + np.arange(2, len(columns) + 2) * np.log(n_rows))


def select_and_forecast(change: Floats, factors: Floats, labels: Floats) -> float:
    """Forecast ``labels`` (T,) from lags of ``change`` (T,) and of ``factors`` (T, r); r = 0 is the autoregression."""
    n_factors = factors.shape[1]
    candidates = lagged(np.column_stack([change, factors]), range(MAX_TERMS)).reshape(len(change), -1)
    x, y, now = training_set(candidates, labels)
    data = np.column_stack([x, y])
    mean, spread = data.mean(axis=0), np.maximum(data.std(axis=0), 1e-300)
    data = (data - mean) / spread
    gram = data.T @ data + 1e-10 * np.eye(data.shape[1])

    own = np.arange(MAX_TERMS)
    scored = [(bic, size + 1, own) for size, bic in enumerate(_nested_bic(gram, own, len(y)))] if not n_factors else []
    for k in range(1, n_factors + 1):
        by_lag = (own[:, None] + MAX_TERMS * np.arange(1, k + 1)).ravel()
        for p in range(1, MAX_TERMS + 1):
            columns = np.concatenate([own[:p], by_lag])
            sizes = p + k * (own + 1)
            bics = np.where(2 * sizes < len(y), _nested_bic(gram, columns, len(y))[sizes - 1], np.inf)
            scored.append((bics.min(), sizes[bics.argmin()], columns))
    _, size, columns = min(scored, key=lambda candidate: candidate[:2])
    chosen = columns[:size]
    coefficients = np.linalg.solve(gram[chosen[:, None], chosen], gram[chosen, -1])
    return float(mean[-1] + spread[-1] * ((now - mean[:-1]) / spread[:-1])[chosen] @ coefficients)
