"""Iterated batch importance sampling (Chopin 2002), with adaptive tempering.

A weighted cloud of parameter vectors stands for the posterior. A new observation reweights it. When that
would leave too few effective particles, the observation is let in by fractions, and after each the cloud is
resampled and spread out again by Metropolis-Hastings moves. This module knows nothing of the model.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq
from scipy.special import logsumexp, softmax

from curvehouse_models.arrays import Floats, Ints

Target = Callable[[Floats], Floats]
"""For particles (N, d), log densities (N, 2): the posterior so far, and the new observation's likelihood."""

ESS_SHARE = 0.7
SWEEPS = 5
_DEGREES = 5


@dataclass(frozen=True)
class Cloud:
    particles: Floats
    log_weights: Floats

    @property
    def weights(self) -> Floats:
        return np.asarray(softmax(self.log_weights))


@dataclass(frozen=True)
class Moves:
    """Blocks of parameters: redrawn from a Student t fitted to the cloud, or moved by a random walk."""

    redrawn: Sequence[Ints]
    walked: Sequence[Ints] = ()


@dataclass(frozen=True)
class Diagnostics:
    log_evidence: float
    effective_size: float
    """Had the whole observation been let in at once."""
    n_moves: int
    acceptance: float


def effective_size(log_weights: Floats) -> float:
    return float(1 / (softmax(log_weights) ** 2).sum())


def _next_fraction(log_weights: Floats, increments: Floats, remaining: float) -> float:
    def surplus(fraction: float) -> float:
        return effective_size(log_weights + fraction * increments) - ESS_SHARE * len(increments)

    smallest = remaining * 1e-12
    if surplus(remaining) > 0:
        return remaining
    if surplus(smallest) <= 0:
        return smallest
    return float(np.exp(brentq(lambda log: surplus(np.exp(log)), np.log(smallest), np.log(remaining), xtol=1e-6)))


def _moments(cloud: Cloud, block: Ints) -> tuple[Floats, Floats]:
    values = cloud.particles[:, block]
    covariance = np.atleast_2d(np.cov(values.T, aweights=cloud.weights))
    root = np.linalg.cholesky(covariance + np.diag(1e-10 * np.diag(covariance) + 1e-40))
    return cloud.weights @ values, root.astype(float)


def _student_kernel(standard: Floats) -> Floats:
    return np.asarray(-0.5 * (_DEGREES + standard.shape[1]) * np.log1p((standard**2).sum(axis=1) / _DEGREES))


def _resample_and_move(
    cloud: Cloud, densities: Floats, target: Target, power: float, moves: Moves, rng: np.random.Generator
) -> tuple[Cloud, Floats, float]:
    n = len(densities)
    redraws = [(block, *_moments(cloud, block), True) for block in moves.redrawn]
    walks = [(block, *_moments(cloud, block), False) for block in moves.walked]
    chosen = rng.choice(n, n, p=cloud.weights)
    particles, densities, accepted = cloud.particles[chosen], densities[chosen], []
    for block, mean, root, is_redrawn in (redraws + walks) * SWEEPS:
        proposed, noise = particles.copy(), rng.standard_normal((n, len(block)))
        if is_redrawn:
            # One scale both draws and weighs the proposal, so that the t has the cloud's covariance.
            scale = root * np.sqrt((_DEGREES - 2) / _DEGREES)
            noise *= np.sqrt(_DEGREES / rng.chisquare(_DEGREES, (n, 1)))
            proposed[:, block] = mean + noise @ scale.T
            correction = _student_kernel((particles[:, block] - mean) @ np.linalg.inv(scale).T) - _student_kernel(noise)
        else:
            proposed[:, block] += noise @ root.T * (1.7 / np.sqrt(len(block)))
            correction = np.zeros(n)
        found = target(proposed)
        is_accepted = np.log(rng.random(n)) < (found - densities) @ [1, power] + correction
        particles[is_accepted], densities[is_accepted] = proposed[is_accepted], found[is_accepted]
        accepted.append(is_accepted.mean())
    return Cloud(particles, np.zeros(n)), densities, float(np.mean(accepted))


def absorb(cloud: Cloud, target: Target, moves: Moves, rng: np.random.Generator) -> tuple[Cloud, Diagnostics]:
    """Update the cloud with one observation."""
    densities = target(cloud.particles)
    at_once = effective_size(cloud.log_weights + densities[:, 1])
    remaining, log_evidence, rates = 1.0, 0.0, list[float]()
    while remaining > 0:
        fraction = _next_fraction(cloud.log_weights, densities[:, 1], remaining)
        log_weights = cloud.log_weights + fraction * densities[:, 1]
        log_evidence += logsumexp(log_weights) - logsumexp(cloud.log_weights)
        remaining -= fraction
        cloud = Cloud(cloud.particles, log_weights - log_weights.max())
        is_tempered = fraction < 1
        if is_tempered:
            cloud, densities, rate = _resample_and_move(cloud, densities, target, 1 - remaining, moves, rng)
            rates.append(rate)
    return cloud, Diagnostics(float(log_evidence), at_once, len(rates), float(np.mean(rates)) if rates else np.nan)
