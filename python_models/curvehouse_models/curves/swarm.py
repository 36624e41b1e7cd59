"""Svensson decays by particle swarm, as in section 4.3.1 of the yield-curve paper.

Each of 300 particles is a whole curve: four betas and two decays. A particle is drawn toward its own best
point and toward the best in its stretch of a ring, and that stretch grows as the inertia falls. One
particle starts at last month's fit and one at the baseline decays. L-BFGS-B polishes the ten best, and
the betas are then least squares at the winner's decays.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from scipy.optimize import Bounds, minimize

from curvehouse_models.arrays import Floats
from curvehouse_models.curves.svensson import (
    BASELINE_DECAYS,
    BETA_LIMIT,
    MAX_DECAY,
    CurveFit,
    fit_betas,
    loadings,
)

MIN_DECAY = 1e-9
_PARTICLES, _ITERATIONS, _POLISHED = 300, 1000, 10
_STALL_TOLERANCE = 1e-4  # the paper's 1e-8, in squared percent instead of squared decimals
_PATIENCE, _INERTIA, _ACCELERATION = 50, (0.9, 0.4), 1.49  # the paper gives none of these
_LOWER = np.array([-BETA_LIMIT] * 4 + [MIN_DECAY] * 2)
_UPPER = np.array([BETA_LIMIT] * 4 + [MAX_DECAY] * 2)
_DECIMALS = np.array([100.0] * 4 + [1.0] * 2)
_BETAS, _DECAYS = slice(0, 4), slice(4, 6)
_STEP = 1e-30
_GLOBAL_STATE = threading.Lock()


@contextmanager
def _pyswarms_globals(seed: int) -> Iterator[None]:
    """pyswarms draws from NumPy's global generator and configures logging from the environment."""
    with _GLOBAL_STATE:
        os.environ.setdefault("LOG_CFG", str(Path(__file__).with_name("pyswarms_logging.yaml")))
        state = np.random.get_state()  # noqa: NPY002
        np.random.seed(seed % 2**32)  # noqa: NPY002
        try:
            yield
        finally:
            np.random.set_state(state)  # noqa: NPY002


def _repair(position: Floats, has_floor: bool) -> Floats:
    position = np.clip(position, _LOWER, _UPPER)
    position[:, _DECAYS] = np.sort(position[:, _DECAYS])[:, ::-1]
    if has_floor:
        position[:, 0] = np.maximum(position[:, 0], 0)
        position[:, 1] = np.maximum(position[:, 1], -position[:, 0])
    return position


def _fly(maturities: Floats, yields: Floats, starts: list[CurveFit], has_floor: bool) -> Floats:
    """The best particles (n, 6)."""
    from pyswarms import backend
    from pyswarms.backend.handlers import VelocityHandler
    from scipy.ndimage import minimum_filter1d

    def cost(position: Floats) -> Floats:
        errors = np.einsum("pkf,pf->pk", loadings(maturities, position[:, _DECAYS]), position[:, _BETAS]) - yields
        return np.asarray(np.einsum("pk,pk->p", errors, errors))

    limit = 0.2 * (_UPPER - _LOWER)
    options = {"c1": _ACCELERATION, "c2": _ACCELERATION}
    swarm = backend.create_swarm(_PARTICLES, 6, options=options, bounds=(_LOWER, _UPPER))
    swarm.velocity = (2 * swarm.velocity - 1) * limit
    opposite_places = (0, _PARTICLES // 2)
    for place, start in zip(opposite_places, starts, strict=False):
        swarm.position[place] = np.concatenate([start.betas, start.decays])
    swarm.position = _repair(swarm.position, has_floor)
    swarm.pbest_pos, swarm.pbest_cost = swarm.position, cost(swarm.position)
    handler, best, stalled = VelocityHandler("unmodified"), np.inf, 0
    for progress in np.linspace(0, 1, _ITERATIONS):
        order = np.argsort(swarm.pbest_cost, kind="stable")
        neighbours = round(_PARTICLES * (0.1 + 0.9 * progress))
        best_rank_nearby = minimum_filter1d(np.argsort(order), neighbours, mode="wrap")
        swarm.best_pos = swarm.pbest_pos[order[best_rank_nearby]]
        swarm.options["w"] = _INERTIA[0] + (_INERTIA[1] - _INERTIA[0]) * progress
        swarm.velocity = backend.compute_velocity(swarm, (-limit, limit), handler)
        swarm.position = _repair(swarm.position + swarm.velocity, has_floor)
        swarm.current_cost = cost(swarm.position)
        swarm.pbest_pos, swarm.pbest_cost = backend.compute_pbest(swarm)
        stalled = stalled + 1 if best - swarm.pbest_cost.min() < _STALL_TOLERANCE else 0
        best = swarm.pbest_cost.min()
        if stalled == _PATIENCE:
            break
    return np.asarray(swarm.pbest_pos[np.argsort(swarm.pbest_cost, kind="stable")[:_POLISHED]])


def _polish(maturities: Floats, yields: Floats, particle: Floats, has_floor: bool) -> tuple[float, Floats]:
    """L-BFGS-B on all six parameters, in decimals as the paper's tolerances are. Returns the cost and decays.

    The second parameter is the short end, beta0 + beta1, where that makes the floor a box.
    """
    to_betas = np.eye(4)
    if has_floor:
        to_betas[1, 0] = -1

    def cost_and_gradient(point: Floats) -> tuple[float, Floats]:
        order = np.argsort(-point[_DECAYS], kind="stable")
        # A tiny imaginary step in each decay gives the loadings and their exact derivatives at once.
        stepped = loadings(maturities, (point[_DECAYS] + 1j * _STEP * np.eye(2))[:, order]) @ to_betas
        errors = stepped[0].real @ point[_BETAS] - yields / 100
        slopes = np.column_stack([stepped[0].real, *(stepped.imag @ point[_BETAS] / _STEP)])
        return errors @ errors, 2 * errors @ slopes

    start = np.concatenate([np.linalg.solve(to_betas, particle[_BETAS]), particle[_DECAYS]])
    lower = np.concatenate([[0, 0], _LOWER[2:]]) if has_floor else _LOWER
    result = minimize(
        cost_and_gradient,
        start / _DECIMALS,
        jac=True,
        method="L-BFGS-B",
        bounds=Bounds(lower / _DECIMALS, _UPPER / _DECIMALS),
        options={"maxiter": 500, "ftol": 1e-12, "gtol": 1e-8},
    )
    return result.fun, np.sort(result.x[_DECAYS])[::-1]


def fit_by_swarm(
    maturities: Floats, yields: Floats, warm_start: CurveFit | None, *, has_floor: bool, seed: int
) -> CurveFit:
    """Fit one month. ``has_floor`` is the paper's zero lower bound."""
    anchor = fit_betas(maturities, yields, np.array(BASELINE_DECAYS), has_floor=has_floor)
    starts = [anchor] if warm_start is None else [anchor, warm_start]
    with _pyswarms_globals(seed):
        leaders = _fly(maturities, yields, starts, has_floor)
    polished = (_polish(maturities, yields, particle, has_floor) for particle in leaders)
    _, decays = min(polished, key=lambda result: result[0])
    return fit_betas(maturities, yields, decays, has_floor=has_floor)
