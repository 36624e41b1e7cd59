"""How errors go together across maturities and months, from the curve's history to date.

Two estimates are averaged. One takes the curve for a random walk with the correlations of its monthly changes: it is
steady, but knows nothing of leads and lags. The other is the correlation of whole past paths, which knows that the
front end trends and that the 2-year moves before the bills, but rests on few paths that do not overlap. Both are
errors of no change, measured in the volatility of their time. The correlations within each month are then moved as
little as possible to give every slope the width of its own published bands.
"""

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from curvehouse_models.arrays import Floats
from curvehouse_models.latest.close import BASES
from curvehouse_models.latest.forecast import Latest
from curvehouse_models.paths.joint import Joint
from curvehouse_models.walk_forward import MIN_REALISED_ERRORS, NoForecast

_HALF_LIFE_MONTHS = 120
_VOLATILITY_HALF_LIFE_MONTHS = 6
_MIN_VOLATILITY_PCT = 0.02
_MAX_MOVE = 4.0
"""In standard deviations, so that no one episode decides a correlation."""
_SHARE_OF_WHOLE_PATHS = 0.5
_OWN_NOISE = 0.005
"""The share of each yield's variance that it has to itself, which lets any set of yields be pinned."""
_SLOPE_SLACK = 0.01
"""Lets a slope's width give way where no correlation between its legs could produce it."""
_MAX_NEWTON_STEPS = 50
_BUMP_PCT = 0.01


def joint_distribution(
    history: Floats, horizons: Floats, *, forecasts: Floats, typical_error: Floats, room: Floats, legs: Floats
) -> Joint:
    """The distribution of K yields at ``horizons`` (M,), which are in months, and a month or more apart.

    ``history`` (T, K) holds those yields at consecutive month ends, NaN where not quoted. ``forecasts`` and ``room``
    are (M, K). ``legs`` (S, K) has the weights of each slope or butterfly that has bands, and ``typical_error``
    (M, K + S) is for the yields and then for those.
    """
    n_months, n_yields = forecasts.shape
    yields, slopes = typical_error[:, :n_yields], typical_error[:, n_yields:]
    blocks = _at_horizons(_whole_months(history, int(np.ceil(horizons[-1]))), horizons, n_yields)
    if len(legs):
        blocks = _matched(blocks, legs * yields[:, None, :] / slopes[:, :, None])
    return Joint(forecasts, yields, room, _correlation(blocks.transpose(0, 2, 1, 3).reshape(n_months * n_yields, -1)))


def joint_from(latest: Latest, history: Floats, n_months: int | None = None) -> Joint:
    """The distribution around a close's forecast, for its first ``n_months`` month ends or for all.

    Slopes are matched to their bands in both bases. A par slope's legs are its sensitivities to the zero yields.
    """
    pricer, months = latest.pricer, slice(n_months)
    n_yields = len(pricer.maturities)
    yields = latest.zero_ranges.typical_error[months, :n_yields]
    if not np.isfinite(yields).all():
        raise NoForecast("too few errors have been realised to give every yield its bands")
    bumped = [pricer.moved(_BUMP_PCT * np.eye(n_yields), basis) - pricer.latest(basis) for basis in BASES]
    legs = np.vstack([own.T[n_yields:] for own in bumped]) / _BUMP_PCT
    slopes = np.hstack([latest.ranges(basis).typical_error[months, n_yields:] for basis in BASES])
    has_bands = np.isfinite(slopes).all(axis=0)
    return joint_distribution(
        history,
        latest.months_ahead[months],
        forecasts=latest.forecasts("zero")[months, :n_yields],
        typical_error=np.hstack([yields, slopes[:, has_bands]]),
        room=latest.zero_ranges.room[months, :n_yields],
        legs=legs[has_bands],
    )


def _correlation(covariance: Floats) -> Floats:
    deviations = np.sqrt(np.maximum(np.diag(covariance), 1e-12))
    correlation: Floats = covariance / np.outer(deviations, deviations)
    np.fill_diagonal(correlation, 1)
    return correlation


def _weighted_correlation(moves: Floats) -> Floats | None:
    """Of the complete rows of ``moves`` (T, P), with older ones discounted; None if there are too few."""
    is_complete = np.isfinite(moves).all(axis=1)
    if is_complete.sum() < MIN_REALISED_ERRORS:
        return None
    ages = np.arange(len(moves))[::-1][is_complete]
    weighted = np.clip(moves[is_complete], -_MAX_MOVE, _MAX_MOVE) * 0.5 ** (ages[:, None] / (2 * _HALF_LIFE_MONTHS))
    return _correlation(weighted.T @ weighted)


def _whole_months(history: Floats, n_months: int) -> Floats:
    """The correlation (n_months * K, n_months * K) of the errors at 1 to ``n_months`` months."""
    changes = np.diff(history, axis=0)
    variance = pd.DataFrame(changes**2).ewm(halflife=_VOLATILITY_HALF_LIFE_MONTHS).mean().to_numpy(dtype=float)
    volatility = np.maximum(np.sqrt(variance), _MIN_VOLATILITY_PCT)
    if (monthly := _weighted_correlation(changes / volatility)) is None:
        raise NoForecast(f"fewer than {MIN_REALISED_ERRORS} monthly changes of the whole curve")
    months = np.arange(1.0, n_months + 1)
    over_time = _correlation(np.minimum.outer(months, months))
    estimate = np.kron(over_time, monthly)
    if len(changes) > n_months:
        windows = sliding_window_view(history[1:], n_months + 1, axis=0).transpose(0, 2, 1)
        moves = (windows[:, 1:] - windows[:, :1]) / (volatility[: len(windows), None] * np.sqrt(months)[:, None])
        if (whole_paths := _weighted_correlation(moves.reshape(len(moves), -1))) is not None:
            estimate = (1 - _SHARE_OF_WHOLE_PATHS) * estimate + _SHARE_OF_WHOLE_PATHS * whole_paths
    return np.asarray((1 - _OWN_NOISE) * estimate + _OWN_NOISE * np.kron(over_time, np.eye(history.shape[1])))


def _at_horizons(whole_months: Floats, horizons: Floats, n_yields: int) -> Floats:
    """Correlations (M, M, K, K). Between two whole months, a path is a straight line plus a Brownian bridge."""
    months = np.arange(1, len(whole_months) // n_yields + 1)
    weights = np.kron(np.maximum(1 - np.abs(horizons[:, None] - months), 0) * np.sqrt(months), np.eye(n_yields))
    fractions = horizons % 1
    bridges = np.kron(np.diag(fractions * (1 - fractions)), whole_months[:n_yields, :n_yields])
    correlation = _correlation(weights @ whole_months @ weights.T + bridges)
    return correlation.reshape(len(horizons), n_yields, len(horizons), n_yields).transpose(0, 2, 1, 3)


def _matched(blocks: Floats, slopes: Floats) -> Floats:
    """``blocks`` (M, M, K, K), turned month by month so that each of ``slopes`` (M, S, K) has a variance of one."""
    months = np.arange(len(blocks))
    before = blocks[months, months]
    turns = _power(_nearest_with_unit_variances(before, slopes), 0.5) @ _power(before, -0.5)
    return np.asarray(turns[:, None] @ blocks @ turns.transpose(0, 2, 1))


def _power(matrices: Floats, exponent: float) -> Floats:
    values, vectors = np.linalg.eigh(matrices)
    return np.asarray(vectors * values[:, None] ** exponent @ vectors.transpose(0, 2, 1))


def _nearest_with_unit_variances(correlations: Floats, slopes: Floats) -> Floats:
    """The covariances (M, K, K) nearest in relative entropy under which every yield and slope has a variance of one.

    Their inverses differ from the old ones by a multiple of each constraint (Dempster, 1972, "Covariance selection").
    Damped Newton steps find the multiples, and never leave the positive definite matrices.
    """
    n_yields, n_slopes = slopes.shape[2], slopes.shape[1]
    rows = np.concatenate([np.broadcast_to(np.eye(n_yields), correlations.shape), slopes], axis=1)
    columns = rows.transpose(0, 2, 1)
    slack = np.repeat([0.0, _SLOPE_SLACK], [n_yields, n_slopes])
    precision, multiples = np.linalg.inv(correlations), np.zeros(rows.shape[:2])
    for _ in range(_MAX_NEWTON_STEPS):
        covariances = np.linalg.inv(precision + columns * multiples[:, None] @ rows)
        constrained = rows @ covariances @ columns
        excess = np.diagonal(constrained, axis1=1, axis2=2) - 1 - slack * multiples
        if np.abs(excess).max() < 1e-3:
            break
        steps = np.linalg.solve(constrained**2 + np.diag(slack), excess[..., None])[..., 0]
        multiples += steps / (1 + np.sqrt(np.sum(steps * excess, axis=1, keepdims=True)))
    return np.asarray(covariances)
