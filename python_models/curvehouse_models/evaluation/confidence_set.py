"""The model confidence set of Hansen, Lunde and Nason (2011)."""

from collections.abc import Mapping

import numpy as np

from curvehouse_models.arrays import Floats
from curvehouse_models.walk_forward import NoForecast

DRAWS = 2000


def confidence_p_values(errors: Mapping[str, Floats], horizon: int, *, seed: int) -> tuple[dict[str, float], int]:
    """Each model's p-value under squared loss, and the number of dates common to the models' ``errors`` (n,).

    The set at level alpha holds the models whose p-value is at least alpha. Identical forecasts share one.
    """
    from arch.bootstrap import MCS

    block = max(12, horizon)
    names = [name for name in errors if np.isfinite(errors[name]).any()]
    losses = np.array([errors[name] for name in names], ndmin=2).T ** 2
    losses = losses[np.isfinite(losses).all(axis=1)]
    if len(losses) < 2 * block:
        raise NoForecast(f"fewer than {2 * block} dates common to all models")
    scaled = np.round(losses / max(losses.mean(), 1e-300), 9)
    _, first, owner = np.unique(scaled, axis=1, return_index=True, return_inverse=True)
    p_values = np.ones(1)
    if len(first) > 1:
        test = MCS(losses[:, first], size=0.1, reps=DRAWS, block_size=block, method="max", seed=seed)
        test.compute()
        p_values = test.pvalues.sort_index().to_numpy().ravel()
    return dict(zip(names, p_values[owner].tolist(), strict=True)), len(losses)
