"""What a cloud of particles says about future yields, excess returns and term premia.

Given a particle, the state x = (P, Z) is Gaussian at every horizon, so each prediction is a weighted
mixture of Gaussians with exact moments. Yields are decimals a month.
"""

import numpy as np
from scipy.special import ndtri

from curvehouse_models.affine.likelihood import filter_latents
from curvehouse_models.affine.parameters import (
    ATANH_LATENT_PERSISTENCE,
    LOG_LATENT_VOLATILITY,
    shock_loadings,
)
from curvehouse_models.affine.pricing import LONGEST, price
from curvehouse_models.arrays import Floats, compiled


@compiled
def _systems(thetas: Floats, w: Floats, p: Floats) -> tuple[Floats, Floats, Floats, Floats, Floats, Floats, Floats]:
    """For each particle: A and B by maturity, the state's law of motion, and its mean and variance today."""
    n = len(thetas)
    a, b = np.zeros((n, LONGEST + 1)), np.zeros((n, LONGEST + 1, 3))
    drift, mean = np.zeros((n, 6)), np.zeros((n, 6))
    transition, shocks, variance = np.zeros((n, 6, 6)), np.zeros((n, 6, 6)), np.zeros((n, 6, 6))
    means, variances, maturities = np.empty_like(p), np.empty_like(p), np.arange(1, LONGEST + 1)
    for i, theta in enumerate(thetas):
        intercepts, slopes, mu, phi = price(theta, w, maturities)
        a[i, 1:], b[i, 1:] = intercepts, slopes
        drift[i, :3], transition[i, :3, :3], shocks[i, :3, :3] = mu, phi, shock_loadings(theta)
        _, _, latent_variance = filter_latents(theta, mu, phi, p, means, variances)
        mean[i, :3], mean[i, 3:], variance[i, 3:, 3:] = p[-1], means[-1], latent_variance
        for factor in range(3):
            latent = 3 + factor
            transition[i, factor, latent] = 1
            transition[i, latent, latent] = np.tanh(theta[ATANH_LATENT_PERSISTENCE][factor])
            shocks[i, latent, latent] = np.exp(theta[LOG_LATENT_VOLATILITY][factor])
    return a, b, drift, transition, shocks, mean, variance


class Predictive:
    """Each method returns one value for each particle."""

    def __init__(self, thetas: Floats, w: Floats, yields: Floats) -> None:
        self._a, self._b, self._drift, self._transition, shocks, mean, variance = _systems(thetas, w, yields @ w.T)
        self._shocks = shocks @ shocks.transpose(0, 2, 1)
        self._means: list[Floats] = [mean]
        self._variances: list[Floats] = [variance]

    def _mean(self, horizon: int) -> Floats:
        """Of the three priced factors."""
        while len(self._means) <= horizon:
            self._means.append(self._drift + np.einsum("nij,nj->ni", self._transition, self._means[-1]))
        return self._means[horizon][:, :3]

    def _variance(self, horizon: int) -> Floats:
        while len(self._variances) <= horizon:
            carried = self._transition @ self._variances[-1] @ self._transition.transpose(0, 2, 1)
            self._variances.append(carried + self._shocks)
        return self._variances[horizon][:, :3, :3]

    def expected_yield(self, maturity: int, horizon: int) -> Floats:
        return np.asarray(self._a[:, maturity] + np.einsum("ni,ni->n", self._b[:, maturity], self._mean(horizon)))

    def excess_return(self, maturity: int, horizon: int) -> tuple[Floats, Floats]:
        """The mean and standard deviation of the log return over the bill. All three yields are the model's."""
        left = maturity - horizon
        today = maturity * self.expected_yield(maturity, 0) - horizon * self.expected_yield(horizon, 0)
        variance = np.einsum("ni,nij,nj->n", self._b[:, left], self._variance(horizon), self._b[:, left])
        return today - left * self.expected_yield(left, horizon), left * np.sqrt(variance)

    def term_premia(self) -> Floats:
        """(N, LONGEST): each yield less the average one-month rate expected over its life."""
        rates = np.column_stack([self.expected_yield(1, months) for months in range(LONGEST)])
        yields = self._a[:, 1:] + np.einsum("nmi,ni->nm", self._b[:, 1:], self._mean(0))
        return np.asarray(yields - np.cumsum(rates, axis=1) / np.arange(1, LONGEST + 1))


def mixture_draws(mean: Floats, spread: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Two mirrored draws for each particle, on a fixed grid of normal quantiles, and their weights."""
    n = len(mean)
    z = ndtri(0.5 + 0.5 * (np.random.default_rng(0).permutation(n) + 0.5) / n)
    return np.concatenate([mean + z * spread, mean - z * spread]), np.tile(weights, 2) / 2


def credible_band(values: Floats, weights: Floats) -> Floats:
    """The weighted 5% and 95% quantiles."""
    return np.asarray(np.quantile(values, [0.05, 0.95], weights=weights, method="inverted_cdf"))
