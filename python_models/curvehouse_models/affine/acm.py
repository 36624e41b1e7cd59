"""The term premium of Adrian, Crump and Moench (2013), by three regressions.

The factors X are the curve's first five principal components.

1. A VAR, X' = Phi X + v, says where the factors are expected to go, and which moves v were surprises.
2. Each bond's one-month excess return is regressed on a constant, X and v. The last gives its exposures.
3. Across bonds, the first two are regressed on the exposures, which gives the prices of risk.

The premium is a yield priced with those prices of risk, less the same yield priced without them. Inside this
module yields are decimals a month, because convexity is quadratic.
"""

import numpy as np
from scipy.linalg import eigh

from curvehouse_models.arrays import Floats, Ints
from curvehouse_models.walk_forward import NoForecast

VERSION = 1
MATURITIES = np.arange(1, 121)
MIN_MONTHS = 120
_N_FACTORS = 5
_SHORTEST_IN_FACTORS = 3
_RETURN_MATURITIES = np.array([6, *range(12, 121, 12)])
_SHORTEST_NEEDED = 12
_NEGLIGIBLE_VARIANCE = 1e-10
"""As a share of the first component's."""
_LARGEST_ERROR_PCT = 0.5
_PERCENT_A_YEAR = 1200


def _with_short_end(yields: Floats) -> Floats:
    """Where a curve has no bills, its shortest yield stands in for them."""
    filled = yields.copy()
    for column in reversed(range(_SHORTEST_NEEDED - 1)):
        is_missing = np.isnan(filled[:, column])
        filled[is_missing, column] = filled[is_missing, column + 1]
    return filled


def _factors(yields: Floats) -> Floats:
    """(T, K) principal components with mean 0 and variance 1. A curve of fewer than five dimensions has fewer."""
    centred = yields[:, MATURITIES >= _SHORTEST_IN_FACTORS]
    centred = centred - centred.mean(axis=0)
    n = centred.shape[1]
    variances, directions = eigh(centred.T @ centred / len(centred), subset_by_index=(n - _N_FACTORS, n - 1))
    varies = variances > _NEGLIGIBLE_VARIANCE * variances.max()
    return np.asarray(centred @ directions[:, varies] / np.sqrt(variances[varies]))


def _excess_returns(before: Floats, after: Floats) -> Floats:
    """(T, bonds): a month's log return over the one-month rate, from the curves at its start and its end."""
    n = _RETURN_MATURITIES
    bought, sold = before[:, np.isin(MATURITIES, n)], after[:, np.isin(MATURITIES, n - 1)]
    return np.asarray(n * bought - (n - 1) * sold - before[:, :1])


def _regress(y: Floats, *regressors: Floats) -> tuple[Floats, Floats]:
    """The coefficients, with the constant's first, and the residuals."""
    design = np.column_stack([np.ones(len(y)), *regressors])
    coefficients = np.linalg.lstsq(design, y)[0].astype(float)
    return coefficients, y - design @ coefficients


def _priced_yields(
    factors: Floats, short_rate: Floats, drift: Floats, transition: Floats, covariance: Floats, error_variance: float
) -> Floats:
    """(T, 120) yields, if the factors follow these dynamics. A bond's log price is a + b'X."""
    rate_constant, rate_loadings = short_rate[0], short_rate[1:]
    b = np.tile(-rate_loadings, (len(MATURITIES), 1))
    for n in range(1, len(b)):
        b[n] += b[n - 1] @ transition
    convexity = 0.5 * (((b @ covariance) * b).sum(axis=1) + error_variance)
    steps = b @ drift + convexity - rate_constant
    a = np.cumsum([-rate_constant, *steps[:-1]])
    return np.asarray(-(a + factors @ b.T) / MATURITIES)


def _estimate(yields: Floats, starts: Ints) -> tuple[Floats, Floats]:
    """Fitted and risk-neutral yields (T, 120). ``starts`` are the rows whose next row is the next month."""
    factors = _factors(yields)
    before, after = factors[starts], factors[starts + 1]

    # With no constant, the factors return to their sample mean.
    transition = np.linalg.lstsq(before, after)[0].T.astype(float)
    if np.abs(np.linalg.eigvals(transition)).max() >= 1:
        raise NoForecast("the history so far implies that yields drift away without limit")
    surprises = after - before @ transition.T
    covariance = surprises.T @ surprises / len(surprises)

    coefficients, errors = _regress(_excess_returns(yields[starts], yields[starts + 1]), before, surprises)
    constants, (predictable, exposures) = coefficients[0], np.hsplit(coefficients[1:].T, 2)
    error_variance = float((errors**2).mean())

    convexity = 0.5 * (((exposures @ covariance) * exposures).sum(axis=1) + error_variance)
    risk_constants = np.linalg.lstsq(exposures, constants + convexity)[0]
    risk_loadings = np.linalg.lstsq(exposures, predictable)[0]

    short_rate, _ = _regress(yields[:, 0], factors)
    fitted = _priced_yields(
        factors, short_rate, -risk_constants, transition - risk_loadings, covariance, error_variance
    )
    neutral = _priced_yields(factors, short_rate, np.zeros(len(transition)), transition, covariance, error_variance)
    return fitted, neutral


def _check_fit(fitted: Floats, yields: Floats) -> None:
    """The regressions fit returns and not yields, so a short or wild sample can give prices far from the curve."""
    errors_pct = _PERCENT_A_YEAR * (fitted - yields)[:, MATURITIES >= _SHORTEST_NEEDED]
    typical, newest = np.sqrt((errors_pct**2).mean(axis=0)), np.abs(errors_pct[-1])
    if not (np.maximum(typical, newest) <= _LARGEST_ERROR_PCT).all():
        raise NoForecast(f"the model misprices the curve by more than {_LARGEST_ERROR_PCT} points")


def term_premia(yields_pct: Floats) -> Floats:
    """(T, 120) premia in percent a year, all estimated on the whole of ``yields_pct`` (T, 120).

    That holds zero yields at ``MATURITIES``, with a row for each calendar month up to the origin and NaN where
    there is none. A month that lacks a yield from 1 to 10 years is left out, and its premia are NaN.
    """
    yields = _with_short_end(yields_pct / _PERCENT_A_YEAR)
    has_curve = np.asarray(np.isfinite(yields).all(axis=1))
    if not len(yields) or not has_curve[-1]:
        raise NoForecast("the month's curve does not cover 1 to 10 years")
    starts = np.flatnonzero(np.diff(np.flatnonzero(has_curve)) == 1)
    if len(starts) < MIN_MONTHS:
        raise NoForecast(f"fewer than {MIN_MONTHS} monthly changes of a curve from 1 to 10 years")
    if not np.ptp(yields[has_curve], axis=0).any():
        raise NoForecast("the curve never moves")
    with np.errstate(over="ignore", invalid="ignore"):  # prices that overflow fail the check
        fitted, neutral = _estimate(yields[has_curve], starts)
        _check_fit(fitted, yields[has_curve])
    premia = np.full(yields.shape, np.nan)
    premia[has_curve] = _PERCENT_A_YEAR * (fitted - neutral)
    return premia
