"""The latent factors' history, the part of it that the curve does not span, and what that part tracks."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from curvehouse_models.affine.likelihood import filter_latents
from curvehouse_models.affine.predictive import credible_band, mixture_draws
from curvehouse_models.affine.pricing import ESTIMATION_MATURITIES, price
from curvehouse_models.affine.sampler import Cloud
from curvehouse_models.arrays import Floats
from curvehouse_models.macro.cleaning import clean
from curvehouse_models.walk_forward import MIN_TRAINING_ROWS

FACTORS = ("level", "slope", "curvature")
_GROUPS = (("inflation", "growth"), ("f1", "f1_cubed", "f8"), ("unemployment", "capacity_use"))


def latent_history(cloud: Cloud, w: Floats, yields: Floats, factor: int) -> Floats:
    """(T, 5): the filtered factor's mean, its 90% band, and the parts spanned and not spanned by P."""
    p, weights = yields @ w.T, cloud.weights
    means, variances = np.empty((2, len(weights), *p.shape))
    for i, theta in enumerate(cloud.particles):
        _, _, mu, phi = price(theta, w, ESTIMATION_MATURITIES)
        filter_latents(theta, mu, phi, p, means[i], variances[i])
    paths, spreads = means[..., factor].T, np.sqrt(variances[..., factor].T)
    bands = [credible_band(*mixture_draws(*month, weights)) for month in zip(paths, spreads, strict=True)]
    mean, x = paths @ weights, np.column_stack([np.ones(len(p)), p])
    spanned = x @ np.linalg.lstsq(x, mean)[0]
    return np.column_stack([mean, bands, spanned, mean - spanned])


def macro_measures(names: tuple[str, ...], transformed: Floats, levels: Floats) -> dict[str, Floats]:
    """Activity and inflation measures (T,) from one FRED-MD vintage. The first factor rises with output."""
    level = pd.DataFrame(levels, columns=list(names)).reindex(columns=["CPIAUCSL", "INDPRO", "UNRATE", "CUMFNS"])
    factors, growth = clean(transformed).factors, level["INDPRO"].pct_change(3)
    first = factors[:, 0]
    if growth.corr(pd.Series(first)) < 0:
        first = -first
    columns = {
        "inflation": level["CPIAUCSL"].pct_change(12),
        "growth": growth,
        "unemployment": level["UNRATE"],
        "capacity_use": level["CUMFNS"],
    }
    measures = {name: column.to_numpy(dtype=float) for name, column in columns.items()}
    return measures | {"f1": first, "f1_cubed": first**3, "f8": factors[:, -1]}


def macro_regressions(y: Floats, measures: Mapping[str, Floats]) -> Iterator[tuple[str, str, float, float, float]]:
    """For each measure alone and each group: its label, a term, the standardised coefficient, p and adjusted R2.

    Errors are Newey-West with 12 lags, and too small, because the factor is itself an estimate.
    """
    from statsmodels.regression.linear_model import OLS

    alone = [(name,) for names in _GROUPS for name in names]
    for group in (*alone, *_GROUPS):
        data = np.column_stack([y, *(measures[name] for name in group)])
        data = data[np.isfinite(data).all(axis=1)]
        if len(data) >= MIN_TRAINING_ROWS:
            data = (data - data.mean(axis=0)) / data.std(axis=0)
            design = np.column_stack([np.ones(len(data)), data[:, 1:]])
            fit = OLS(data[:, 0], design).fit(cov_type="HAC", cov_kwds={"maxlags": 12})
            for i, name in enumerate(group, 1):
                yield " + ".join(group), name, fit.params[i], fit.pvalues[i], fit.rsquared_adj
