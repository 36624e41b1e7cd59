"""What the paths would have said at a past origin, in a form that outcomes can score."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from curvehouse_models.arrays import Floats
from curvehouse_models.paths.conditioning import condition
from curvehouse_models.paths.joint import Joint

N_PATHS = 400
HORIZONS = (1, 3, 6, 12, 24)
SCENARIO_HORIZONS = (3, 6, 12)
MOVES_BP = (-100, -50, -25, 25, 50, 100)
"""The events are a fall or a rise of more than this from the origin."""


def chances(changes: Floats, horizons: Sequence[int]) -> Floats:
    """The share of paths (paths, months, targets) of changes that make each of ``MOVES_BP``.

    The result is (2, horizons, moves, targets): at that month end, and then at any month end up to it.
    """
    moves = np.array(MOVES_BP)[:, None] / 100
    at = changes[:, np.subtract(horizons, 1), None]
    highest = np.stack([changes[:, :horizon].max(axis=1) for horizon in horizons], axis=1)[:, :, None]
    lowest = np.stack([changes[:, :horizon].min(axis=1) for horizon in horizons], axis=1)[:, :, None]
    events = [np.where(moves > 0, high > moves, low < moves) for high, low in ((at, at), (highest, lowest))]
    return np.stack([event.mean(axis=0) for event in events])


def chances_with_benchmark(joint: Joint, latest: Floats, legs: Floats, *, seed: int) -> tuple[Floats, Floats]:
    """``chances`` at ``HORIZONS`` around the forecast, and from the same errors around no change.

    ``joint`` is for whole months from 1, ``latest`` (K,) holds the origin's yields, and ``legs`` is (targets, K).
    """
    errors = joint.errors(N_PATHS, seed=seed)
    unchanged = np.broadcast_to(latest, joint.forecasts.shape)
    no_change = replace(joint, forecasts=unchanged, room=np.maximum(joint.room + unchanged - joint.forecasts, 0))
    model, benchmark = (chances((own.yields(errors) - latest) @ legs.T, HORIZONS) for own in (joint, no_change))
    return model, benchmark


def given_one_yield(joint: Joint, known: int, path: Floats, legs: Floats, *, seed: int) -> Floats:
    """The forecast and the ends of its 80% band (``SCENARIO_HORIZONS``, 3, targets), had one yield been known.

    Each horizon is told ``path``, the value of yield number ``known`` at every month end, only as far as its own month.
    """
    n_yields, errors = joint.forecasts.shape[1], joint.errors(N_PATHS, seed=seed)
    found = []
    for horizon in SCENARIO_HORIZONS:
        size = horizon * n_yields
        forecasts, typical_error, room = (own[:horizon] for own in (joint.forecasts, joint.typical_error, joint.room))
        early = Joint(forecasts, typical_error, room, joint.correlation[:size, :size])
        weights = np.eye(size)[known::n_yields].reshape(horizon, horizon, n_yields)
        given = condition(early, errors[:, :horizon], weights, path[:horizon], lambda zero: zero)
        found.append([legs @ given.central[-1], *np.quantile(given.zero[:, -1] @ legs.T, [0.1, 0.9], axis=0)])
    return np.array(found)
