"""Scenarios: the paths, given that some yields, slopes or quarterly averages take set values.

Each path is moved by the regression of every error on the pinned ones, just far enough to meet the pins. What is
left of its error is the part that the pins do not explain, so the bands narrow. A path keeps its own random scale:
an extreme pin is taken as the user's assumption, and not as news that all else has become more volatile. Par yields
and the lower bound are not linear in the errors, so the move is repeated until the pins hold.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from curvehouse_models.arrays import Floats
from curvehouse_models.paths.joint import Joint

Basis = Callable[[Floats], Floats]
"""From zero yields (..., K) to the yields (..., K) in which the pins are given."""

_AGREEMENT_PCT = 0.005
"""Pins that repeat each other may differ by rounding."""
_TOLERANCE_PCT = 5e-4
_MAX_STEPS_FOR_BASIS = 6
_MAX_STEPS_FOR_BOUND = 8
_BUMP_PCT = 0.01


class Contradiction(Exception):
    """The pins at the positions ``others`` leave pin number ``pin`` no choice but ``implied_pct``."""

    def __init__(self, pin: int, others: list[int], implied_pct: float) -> None:
        super().__init__(pin, others, implied_pct)
        self.pin, self.others, self.implied_pct = pin, others, implied_pct


@dataclass(frozen=True)
class Conditioned:
    central: Floats
    """(M, K): the zero yields forecast under the scenario."""
    zero: Floats
    """(paths, M, K)"""
    n_as_far: int
    """How many of the paths, before they were moved, went at least as far in the scenario's direction."""
    n_as_unusual: int
    """How many lay at least as far from the forecast in any direction, by Mahalanobis distance over the pins."""


def independent_pins(weights: Floats, values: Floats) -> list[int]:
    """The rows of ``weights`` (P, N) that earlier rows do not decide. The rest must agree with them."""
    kept: list[int] = []
    axes, coordinates = np.empty((0, weights.shape[1])), np.empty(0)
    for pin, (row, value) in enumerate(zip(weights, values, strict=True)):
        shares = axes @ row
        rest, implied = row - shares @ axes, float(shares @ coordinates)
        if (length := np.linalg.norm(rest)) > 1e-8:
            kept.append(pin)
            axes, coordinates = np.vstack([axes, rest / length]), np.append(coordinates, (value - implied) / length)
        elif abs(value - implied) > _AGREEMENT_PCT:
            parts = np.linalg.lstsq(weights[kept].T, row)[0]
            raise Contradiction(pin, [kept[i] for i in np.flatnonzero(np.abs(parts) > 1e-8)], implied)
    return kept


class _Pins:
    """Independent pins, and their straight-line approximation in the zero yields."""

    def __init__(self, joint: Joint, weights: Floats, basis: Basis) -> None:
        self._basis, self._months = basis, np.flatnonzero(weights.any(axis=(0, 2)))
        self._weights = weights[:, self._months]
        centre = joint.forecasts[:, None]
        sensitivities = (basis(centre + _BUMP_PCT * np.eye(centre.shape[-1])) - basis(centre)) / _BUMP_PCT
        self._slopes = np.einsum("pmk,mjk->pmj", weights, sensitivities).reshape(len(weights), -1)
        with_errors = self._slopes @ joint.dispersion
        self.dispersion = with_errors @ self._slopes.T
        self._gains = np.linalg.solve(self.dispersion, with_errors).reshape(weights.shape)

    def exact(self, zero: Floats) -> Floats:
        """The pinned quantities (paths, P) on paths (paths, M, K)."""
        return np.tensordot(self._basis(zero[:, self._months]), self._weights, axes=([1, 2], [1, 2]))

    def linear(self, zero: Floats) -> Floats:
        return np.asarray(zero.reshape(len(zero), -1) @ self._slopes.T)

    def move(self, misses: Floats) -> Floats:
        """The likeliest changes (paths, M, K) that make up ``misses`` (paths, P)."""
        return np.tensordot(misses, self._gains, axes=1)


def condition(joint: Joint, errors: Floats, weights: Floats, values: Floats, basis: Basis) -> Conditioned:
    """Move the paths of ``joint.errors`` so that each sum of yields with ``weights`` (P, M, K) has its value (P,)."""
    kept = independent_pins(weights.reshape(len(weights), -1), values)
    pins, values = _Pins(joint, weights[kept], basis), values[kept]
    # The forecast travels as path 0.
    moved = np.concatenate([np.zeros_like(errors[:1]), errors])
    zero = joint.yields(moved)
    before = reached = pins.exact(zero)
    for _ in range(_MAX_STEPS_FOR_BASIS):
        wanted = pins.linear(zero) + values - reached
        for _ in range(_MAX_STEPS_FOR_BOUND):
            misses = wanted - pins.linear(zero)
            if np.abs(misses).max() < _TOLERANCE_PCT:
                break
            moved += pins.move(misses)
            zero = joint.yields(moved)
        reached = pins.exact(zero)
        if np.abs(values - reached).max() < _TOLERANCE_PCT:
            break
    # On a few paths the bound absorbs most of each step. What they still lack is made up as if there were no bound.
    zero += pins.move(values - reached)

    direction = (values - before[0]) / np.diag(pins.dispersion)
    surprises = pins.linear(np.concatenate([moved[:1], errors]))
    distances = np.sum(surprises * np.linalg.solve(pins.dispersion, surprises.T).T, axis=1)
    return Conditioned(
        central=zero[0],
        zero=zero[1:],
        n_as_far=int(np.sum(before[1:] @ direction >= values @ direction)),
        n_as_unusual=int(np.sum(distances[1:] >= distances[0])),
    )
