"""Tests of equal accuracy between two forecasts.

Errors of h-month forecasts made a month apart overlap, so the variance of a mean loss gap needs its
autocovariances, and a hundred or so months estimate those badly. The default test therefore averages the m
lowest periodogram ordinates and refers to Student's t with 2m degrees of freedom (Coroneo and Iacone 2020),
which holds its size where the usual estimators reject twice too often.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, stdtr

from curvehouse_models.arrays import Floats

MIN_FORECASTS = 8


@dataclass(frozen=True)
class Verdict:
    """A statistic and its p-value, or the reason why there is none."""

    statistic: float | None = None
    p_value: float | None = None
    reason: str | None = None


def _obstacle(gaps: Floats, horizon: int) -> Verdict | None:
    if len(gaps) < max(MIN_FORECASTS, 2 * horizon):
        return Verdict(reason="too few forecasts")
    if np.ptp(gaps) <= 1e-9 * np.abs(gaps).max() or np.abs(gaps).max() < 1e-18:
        return Verdict(reason="identical forecasts or a constant loss gap")
    return None


def _cube_root(n: int) -> int:
    return int(n ** (1 / 3) + 1e-9)


def _autocovariances(gaps: Floats, lags: int) -> Floats:
    centred = gaps - gaps.mean()
    return np.correlate(np.concatenate([centred, np.zeros(lags)]), centred) / len(gaps)


def _bartlett(gamma: Floats) -> float:
    return float(gamma[0] + 2 * (1 - np.arange(1, len(gamma)) / len(gamma)) @ gamma[1:])


def _two_sided(gaps: Floats, variance: float, degrees: float, correction: float = 1.0) -> Verdict:
    if variance <= 0:
        return Verdict(reason="the estimated variance is not positive")
    statistic = float(correction * gaps.mean() / np.sqrt(variance / len(gaps)))
    return Verdict(statistic, float(2 * stdtr(degrees, -abs(statistic))))


def diebold_mariano(gaps: Floats, horizon: int) -> Verdict:
    """The default, fixed-m test. ``gaps`` (n,) is the benchmark's loss less the candidate's, in time order."""
    if obstacle := _obstacle(gaps, horizon):
        return obstacle
    m = _cube_root(len(gaps))
    return _two_sided(gaps, float(np.mean(np.abs(np.fft.rfft(gaps)[1 : m + 1]) ** 2)) / len(gaps), 2 * m)


def diebold_mariano_hln(gaps: Floats, horizon: int) -> Verdict:
    """With h - 1 unweighted autocovariances and Harvey, Leybourne and Newbold's (1997) correction."""
    if obstacle := _obstacle(gaps, horizon):
        return obstacle
    n, gamma = len(gaps), _autocovariances(gaps, horizon - 1)
    correction = np.sqrt((n + 1 - 2 * horizon + horizon * (horizon - 1) / n) / n)
    return _two_sided(gaps, 2 * gamma.sum() - gamma[0], n - 1, correction)


def diebold_mariano_paper(gaps: Floats, horizon: int) -> Verdict:
    """The yield paper's rule: Newey-West to the last significant autocorrelation, at most n^(1/3) lags."""
    if obstacle := _obstacle(gaps, horizon):
        return obstacle
    gamma = _autocovariances(gaps, _cube_root(len(gaps)))
    rho = gamma[1:] / gamma[0]
    bands = 1.96 * np.sqrt((1 + 2 * (np.cumsum(rho**2) - rho**2)) / len(gaps))
    lags = np.flatnonzero(np.abs(rho) > bands).max(initial=-1) + 1
    return _two_sided(gaps, _bartlett(gamma[: lags + 1]), np.inf)


def clark_west(small_errors: Floats, large_errors: Floats, horizon: int) -> Verdict:
    """Clark and West's (2007) one-sided test that a model's extra predictors carry signal, over h - 1 lags."""
    gaps = 2 * small_errors * (small_errors - large_errors)
    if obstacle := _obstacle(gaps, horizon):
        return obstacle
    statistic = float(gaps.mean() / np.sqrt(_bartlett(_autocovariances(gaps, horizon - 1)) / len(gaps)))
    return Verdict(statistic, float(ndtr(-statistic)))
