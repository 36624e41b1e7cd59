"""The probability that the economy is in recession twelve months from now (Estrella and Mishkin 1998)."""

import warnings

import numpy as np

from curvehouse_models.arrays import Floats
from curvehouse_models.walk_forward import NoForecast, training_set

HORIZON_MONTHS = 12
LABEL_AGE_MONTHS = 24
"""The NBER has dated turning points as much as 21 months late."""
_MIN_MONTHS_OF_EACH = 6


def recession_probabilities(x: Floats, labels: Floats) -> tuple[Floats, float]:
    """A probit's probability for each row of ``x`` (T, P), and the share of recessions that it was trained on."""
    from statsmodels.discrete.discrete_model import Probit

    design = np.column_stack([np.ones(len(x)), x])
    train, y, _ = training_set(design, labels)
    if min(y.sum(), len(y) - y.sum()) < _MIN_MONTHS_OF_EACH:
        raise NoForecast(f"fewer than {_MIN_MONTHS_OF_EACH} months of recession, or of growth, to learn from")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # convergence is checked below
        try:
            fit = Probit(y, train).fit(disp=False)
        except np.linalg.LinAlgError as error:
            raise NoForecast("the predictors do not vary") from error
    if not fit.mle_retvals["converged"]:
        raise NoForecast("the predictors separate the recessions perfectly")
    return np.asarray(fit.predict(design)), float(y.mean())
