"""The model confidence set of Hansen, Lunde and Nason (2011), by the max statistic."""

from collections.abc import Mapping

import numpy as np

from curvehouse_models.arrays import Floats, Ints
from curvehouse_models.walk_forward import NoForecast

DRAWS = 2000


def stationary_samples(n: int, block: int, *, seed: int) -> Ints:
    """Politis and Romano's (1994) bootstrap, (DRAWS, n): runs of dates, ``block`` long on average, that wrap round."""
    rng, positions = np.random.default_rng(seed), np.arange(DRAWS * n)
    starts_run = rng.random(DRAWS * n) < 1 / block
    starts_run[::n] = True
    shifts = rng.integers(n, size=starts_run.sum())
    return np.reshape((positions + shifts[starts_run.cumsum() - 1]) % n, (DRAWS, n))


def eliminate(losses: Floats, samples: Ints) -> Floats:
    """Drop the worst of ``losses`` (n, K) until one is left. Each gets the largest p-value seen up to its turn."""
    n_draws, n = samples.shape
    counts = np.bincount((samples + n * np.arange(n_draws)[:, None]).ravel(), minlength=samples.size)
    means = losses.mean(axis=0)
    resampled = counts.reshape(n_draws, n) @ (losses - means) / n
    p_values, left, largest = np.ones(len(means)), np.arange(len(means)), 0.0
    while len(left) > 1:
        noise = resampled[:, left] - resampled[:, left].mean(axis=1, keepdims=True)
        spread = np.maximum(np.sqrt((noise**2).mean(axis=0)), np.finfo(float).eps)
        statistics = (means[left] - means[left].mean()) / spread
        largest = max(largest, float(((noise / spread).max(axis=1) > statistics.max()).mean()))
        p_values[left[statistics.argmax()]] = largest
        left = np.delete(left, statistics.argmax())
    return p_values


def confidence_p_values(errors: Mapping[str, Floats], horizon: int, *, seed: int) -> tuple[dict[str, float], int]:
    """Each model's p-value under squared loss, and the number of dates common to the models' ``errors`` (n,).

    The set at level alpha holds the models whose p-value is at least alpha. Identical forecasts share one.
    """
    block = max(12, horizon)
    names = [name for name in errors if np.isfinite(errors[name]).any()]
    losses = np.array([errors[name] for name in names], ndmin=2).T ** 2
    losses = losses[np.isfinite(losses).all(axis=1)]
    if len(losses) < 2 * block:
        raise NoForecast(f"fewer than {2 * block} dates common to all models")
    scaled = np.round(losses / max(losses.mean(), 1e-300), 9)
    _, first, owner = np.unique(scaled, axis=1, return_index=True, return_inverse=True)
    p_values = eliminate(losses[:, first], stationary_samples(len(losses), block, seed=seed))
    return dict(zip(names, p_values[owner].tolist(), strict=True)), len(losses)
