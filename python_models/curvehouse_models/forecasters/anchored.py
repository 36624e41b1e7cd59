"""The anchored forecast: what the market prices, less a risk premium, plus momentum and the economy.

Forwards imply a rise in yields on average, yet yields have no lasting trend, so the average implied rise is a risk
premium. It is taken to grow and shrink with volatility, which lets it fade where rates are pinned. For each
maturity and horizon, a ridge regression with no constant then explains the yield's change by

- the forward-implied change less that premium, with its coefficient anchored at one half;
- the yield's own change over the last month, anchored at zero;
- US activity (``macro.activity``), anchored at zero.

Calm months weigh more than wild ones, and the anchors hold harder where the history is short for the horizon.
Each maturity is fitted alone, so that adding one never moves another. Slopes and butterflies, and their drivers,
are differences of the yields'. Everything is in percent a year.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from curvehouse_models.arrays import Floats, Ints
from curvehouse_models.macro.activity import RELEASES

VERSION = 2
DRIVERS = ("priced_in", "risk_premium", "momentum", *RELEASES.values(), "lower_bound")
"""The releases together are the economy. ``lower_bound`` is zero unless the others add up to too deep a fall."""

_ANCHORS = np.array([0.5, 0.0, 0.0])
_PENALTY = 0.5
"""As a share of each predictor's weighted sum of squares."""
_SHORT_HISTORY_PENALTY = 10.0
"""Added to the penalty, after division by the number of outcomes that do not overlap."""
_VOLATILITY_HALF_LIFE_MONTHS = 6
_MIN_VOLATILITY_PCT = 0.05
_MAX_SHARE_OF_FALL_TO_BOUND = 0.5


@dataclass(frozen=True)
class Anchored:
    """Forecast changes from the origin (H, K), and the drivers (H, K) that add up to them, keyed by ``DRIVERS``."""

    changes: Floats
    drivers: dict[str, Floats]


def forecast(
    yields: Floats, forwards: Floats, horizons: Sequence[int], *, lowest_pct: float, activity: Floats | None = None
) -> Anchored:
    """Forecast from the last row; NaN for a maturity that has no yield or no forward there.

    ``yields`` (T, K) are on consecutive months that end at the origin, NaN where not quoted. ``forwards``
    (H, T, K) are the yields that each month's curve implied for ``horizons`` months later. ``lowest_pct`` is the
    lowest yield to date at any maturity of the whole curve: no forecast falls more than halfway to it, or to zero
    if that is lower. ``activity`` (N, 5) ends at the origin too, and may start in any month.
    """
    releases = np.zeros((len(yields), len(RELEASES)))
    if activity is not None:
        shared = min(len(activity), len(yields))
        releases[-shared:] = activity[-shared:]
    signal = releases.sum(axis=1)
    volatility = _volatility(yields)
    momentum = np.nan_to_num(np.diff(yields, axis=0, prepend=np.nan))

    parts = np.full((len(DRIVERS), len(horizons), yields.shape[1]), np.nan)
    for k in np.flatnonzero(np.isfinite(yields[-1])):
        implied = forwards[:, :, k] - yields[:, k]
        expected = implied - _running_mean(implied / volatility[:, k]) * volatility[:, k]
        predictors = np.stack(np.broadcast_arrays(expected, momentum[:, k], signal), axis=1)
        on_expected, on_momentum, on_activity = _fit(yields[:, k], predictors, volatility[:, k], np.array(horizons))
        market = implied[:, -1]
        # A maturity in its first month has no volatility yet, and all that its forward implies counts as premium.
        risk_premium = on_expected * np.nan_to_num(expected[:, -1]) - market
        unbounded = np.vstack(
            [market, risk_premium, on_momentum * momentum[-1, k], np.outer(releases[-1], on_activity)]
        )
        deepest_fall = _MAX_SHARE_OF_FALL_TO_BOUND * min(min(lowest_pct, 0.0) - yields[-1, k], 0.0)
        parts[:, :, k] = np.vstack([unbounded, np.maximum(deepest_fall - sum(unbounded), 0)])
    return Anchored(changes=np.cumsum(parts, axis=0)[-1], drivers=dict(zip(DRIVERS, parts, strict=True)))


def _volatility(yields: Floats) -> Floats:
    squares = pd.DataFrame(np.diff(yields, axis=0, prepend=np.nan) ** 2)
    variance: Floats = squares.ewm(halflife=_VOLATILITY_HALF_LIFE_MONTHS).mean().to_numpy(dtype=float)
    return np.maximum(np.sqrt(variance), _MIN_VOLATILITY_PCT)


def _running_mean(values: Floats) -> Floats:
    """The mean of the known values so far, along the last axis; NaN where the value itself is unknown."""
    known = np.isfinite(values)
    counts = np.where(known, np.cumsum(known, axis=-1), np.nan)
    return np.asarray(np.cumsum(np.where(known, values, 0), axis=-1) / counts)


def _fit(values: Floats, predictors: Floats, volatility: Floats, horizons: Ints) -> Floats:
    """One maturity's coefficients (3, H), from its yields (T,), predictors (H, 3, T) and volatility (T,)."""
    padded = np.concatenate([values, np.full(horizons.max(), np.nan)])
    changes = sliding_window_view(padded, len(values))[horizons] - values
    surprises = changes - _ANCHORS @ predictors
    usable = np.isfinite(surprises)
    x = np.where(usable[:, None], predictors, 0)
    weighted = x * np.where(usable, 1 / volatility, 0)[:, None]
    gram = weighted @ x.transpose(0, 2, 1)
    penalty = _PENALTY + _SHORT_HISTORY_PENALTY * horizons / np.maximum(usable.sum(axis=1), 1)
    # The last term leaves a predictor that has always been zero at its anchor.
    ridge = np.eye(len(_ANCHORS)) * (gram * penalty[:, None, None] + 1e-12)
    shifts = np.linalg.solve(gram + ridge, weighted @ np.where(usable, surprises, 0)[..., None])
    return np.asarray((_ANCHORS + shifts[..., 0]).T)
