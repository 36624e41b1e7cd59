"""Which of two cycles leads, from the way their joint path turns.

With the candidate leader on the x axis, the path turns anticlockwise while it leads. The paper does not
state its formula, so this is a reconstruction. Everything here sees ahead: the smoother by a twentieth of
the sample, and the trend by all of it.
"""

import numpy as np

from curvehouse_models.arrays import Floats

LEADS_ABOVE = 0.32
"""The authors' threshold. It is descriptive: independent smoothed noise passes it most of the time."""


def standardise(series: Floats) -> Floats:
    """Remove a straight line, and scale to unit standard deviation."""
    from scipy.signal import detrend  # slow to load, and every refresh imports this module

    cycle = detrend(series)
    return np.asarray(cycle / cycle.std(ddof=1))


def loess(series: Floats, span: float = 0.1) -> Floats:
    """Local quadratics with tricube weights and no robustness passes."""
    from skmisc.loess import loess as local_regression

    fit = local_regression(np.arange(len(series), dtype=float), series, span=span, degree=2, surface="direct")
    fit.fit()
    return np.array(fit.outputs.fitted_values)


def turns(leader: Floats, target: Floats) -> Floats:
    """The angle (n,) by which the path turns at each point; zero at its ends and where it runs straight."""
    steps = np.diff(leader + 1j * target)
    turn = steps[1:] * steps[:-1].conj()
    return np.pad(np.where(np.abs(turn.imag) > 1e-9 * np.abs(turn), np.angle(turn), 0), 1)


def strength(angles: Floats) -> float:
    """Anticlockwise turns less clockwise ones, as a share of both."""
    return float(np.sign(angles).sum() / np.count_nonzero(angles)) if angles.any() else np.nan


def running_strength(angles: Floats, window: int = 9, *, is_centred: bool = True) -> Floats:
    """``strength`` over ``window`` angles around, or ending at, each point; NaN where they are incomplete."""
    out = np.full(len(angles), np.nan)
    before = window // 2 if is_centred else window - 1
    for start in range(1, len(angles) - window):
        out[start + before] = strength(angles[start : start + window])
    return out


def surrogate_p_value(leader: Floats, target: Floats, *, seed: int, draws: int = 999) -> float:
    """How often a series with the leader's spectrum, but random phases, turns as consistently with the target."""
    rng, spectrum, smooth = np.random.default_rng(seed), np.fft.rfft(standardise(leader)), loess(standardise(target))

    def consistency(series: Floats) -> float:
        return abs(strength(turns(loess(standardise(series)), smooth)))

    phases = np.exp(2j * np.pi * rng.random((draws, len(spectrum))))
    observed = consistency(leader)
    n_as_consistent = sum(consistency(series) >= observed for series in np.fft.irfft(spectrum * phases, len(leader)))
    return (1 + n_as_consistent) / (1 + draws)
