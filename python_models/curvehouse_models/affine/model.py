"""The nine models, their priors, and their posterior month by month.

m0 frees all twelve prices of risk. m1 frees only the slope's effect on the level. lfIJK adds to m1 a latent
factor in the level, slope and curvature equations for each digit that is 1. The warm-up months fix the yield
portfolios and the priors' scales, so later data changes neither.
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import least_squares

from curvehouse_models.affine import pricing
from curvehouse_models.affine.likelihood import Likelihood
from curvehouse_models.affine.pricing import (
    LOG_ERROR,
    LOG_LATENT,
    LOG_SIGMA,
    OFF_SIGMA,
    PERSISTENCE,
    RISK_0,
    RISK_1,
    G,
    K,
)
from curvehouse_models.affine.sampler import Cloud, Diagnostics, Moves, absorb
from curvehouse_models.arrays import Floats, Ints
from curvehouse_models.walk_forward import NoForecast

AFFINE_MODELS = ("m0", "m1", *(f"lf{digits:03b}" for digits in range(1, 8)))
VERSION = 1
_CROSS_SECTION = np.arange(LOG_ERROR + 1)
_SHOCKS = np.arange(LOG_SIGMA, RISK_0)
_VAGUE = np.array([K, *_SHOCKS])
_STARTING_ROOTS = ((0.998, 0.97, 0.9), (0.995, 0.95, 0.8), (0.99, 0.93, 0.6))


@dataclass(frozen=True)
class AffineSettings:
    particles: int = 2000
    freezes_latent_scale: bool = False
    """Hold the latent factors' volatility, which the data barely pins down, at its warm-up estimate."""


class AffineModel:
    def __init__(self, name: str, warm_up: Floats, settings: AffineSettings) -> None:
        """``warm_up`` (T, 7) holds yields at the estimation maturities, in decimals a month."""
        self._warm_up, self._settings = warm_up, settings
        self.w = pricing.portfolio_weights(warm_up)
        self.latents = np.flatnonzero([digit == "1" for digit in name[2:]])
        self._risks = np.arange(RISK_0, PERSISTENCE) if name == "m0" else np.array([RISK_1 + 1])

        p = warm_up @ self.w.T
        x = np.column_stack([np.ones(len(p) - 1), p[:-1]])
        self._ols = np.linalg.lstsq(x, p[1:])[0].T
        omega = np.cov((p[1:] - x @ self._ols.T).T)
        self._sigma = np.linalg.cholesky(omega)
        # The least-squares covariance of (mu, Phi), in the order of the prices of risk.
        order = [0, 4, 8, 1, 2, 3, 5, 6, 7, 9, 10, 11]
        self._risk_covariance = np.kron(omega, np.linalg.inv(x.T @ x))[np.ix_(order, order)]
        self._risk_variance = len(p) * np.diag(self._risk_covariance)[self._risks - RISK_0]
        self._latent_centre = np.log(0.3 * np.sqrt(np.diag(omega)))[self.latents]

    def log_prior(self, thetas: Floats) -> Floats:
        """Up to a constant. Flat in the roots and in the log of the pricing error; uniform in persistence."""
        persistence = np.abs(thetas[:, PERSISTENCE + self.latents])
        return np.asarray(
            -0.5e-6 * (thetas[:, _VAGUE] ** 2).sum(axis=1)
            - 0.5 * (thetas[:, self._risks] ** 2 / self._risk_variance).sum(axis=1)
            - 0.5 * ((thetas[:, LOG_LATENT + self.latents] - self._latent_centre) ** 2).sum(axis=1)
            - 2 * (persistence + np.log1p(np.exp(-2 * persistence))).sum(axis=1)
        )

    def moves(self, *, is_frozen: bool) -> Moves:
        if not len(self.latents):
            return Moves([_CROSS_SECTION, _SHOCKS, self._risks], [_CROSS_SECTION])
        latent = np.concatenate([PERSISTENCE + self.latents, *([] if is_frozen else [LOG_LATENT + self.latents])])
        # A latent factor and its equation's own shock can stand in for each other, so they also move together.
        return Moves(
            [_CROSS_SECTION, _SHOCKS, self._risks, latent],
            [_CROSS_SECTION, np.concatenate([latent, LOG_SIGMA + self.latents])],
        )

    def _first_guess(self) -> tuple[Floats, Ints, Floats]:
        """A centre, the free parameters, and a covariance for them that is wider than the posterior's."""
        theta, (n_months, n_yields) = np.zeros(pricing.SIZE), self._warm_up.shape
        theta[LOG_SIGMA:OFF_SIGMA] = np.log(np.diag(self._sigma))
        theta[OFF_SIGMA:RISK_0] = self._sigma[np.tril_indices(3, -1)] / pricing.MILLIONTH
        theta[LOG_LATENT:] = -np.inf
        theta[LOG_LATENT + self.latents] = self._latent_centre
        p = self._warm_up @ self.w.T

        def errors(point: Floats) -> Floats:
            theta[K], theta[G:LOG_ERROR] = point[0], 1 - np.cumsum(point[1:])
            a, b, _, _ = pricing.price(theta, self.w, pricing.ESTIMATION_MATURITIES)
            return np.asarray(1e4 * (self._warm_up - a - p @ b.T).ravel())

        bounds = ([-np.inf, 1e-5, 2e-3, 2e-3], [np.inf, 0.2, 0.3, 0.45])
        fits = (
            least_squares(errors, [20, *-np.diff([1, *roots])], bounds=bounds, x_scale="jac")
            for roots in _STARTING_ROOTS
        )
        best = min(fits, key=lambda fit: fit.cost)
        variance = (errors(best.x) ** 2).sum() / (n_months * (n_yields - 3))
        theta[LOG_ERROR] = np.log(np.sqrt(variance) / 1e4)

        covariance = np.diag(np.ones(pricing.SIZE))
        to_roots = np.diag([1.0, 0, 0, 0]) - np.pad(np.tril(np.ones((3, 3))), (1, 0))
        gaps = np.linalg.inv(best.jac.T @ best.jac / (4 * variance) + np.diag([1e-6, 400, 400, 400]))
        covariance[:LOG_ERROR, :LOG_ERROR] = to_roots @ gaps @ to_roots.T
        spreads = np.array([0.5, 1, 1, 1, *(1.5 * np.diag(self._sigma)[[1, 2, 2]] / pricing.MILLIONTH)])
        covariance[LOG_ERROR:RISK_0, LOG_ERROR:RISK_0] = np.diag(4 * spreads**2 / n_months)
        covariance[RISK_0:PERSISTENCE, RISK_0:PERSISTENCE] = 2 * self._risk_covariance
        if len(self._risks) > 1:
            _, _, mu, phi = pricing.price(theta, self.w, pricing.ESTIMATION_MATURITIES)
            theta[RISK_0:PERSISTENCE] = [*(self._ols[:, 0] - mu), *(self._ols[:, 1:] - phi).ravel()]
        free = np.concatenate(
            [_CROSS_SECTION, _SHOCKS, self._risks, PERSISTENCE + self.latents, LOG_LATENT + self.latents]
        )
        return theta, free, covariance[np.ix_(free, free)]

    def start(self, rng: np.random.Generator) -> tuple[Cloud, Diagnostics]:
        """The warm-up posterior, reached by tempering from a Gaussian around a least-squares fit."""
        centre, free, covariance = self._first_guess()
        root, likelihood, n = (
            np.linalg.cholesky(covariance),
            Likelihood(self.w, self._warm_up),
            self._settings.particles,
        )
        whiten = np.linalg.inv(root).T

        def bridge(thetas: Floats) -> Floats:
            guess = -0.5 * (((thetas[:, free] - centre[free]) @ whiten) ** 2).sum(axis=1)
            return np.column_stack([guess, self.log_prior(thetas) + likelihood(thetas).sum(axis=1) - guess])

        particles = np.empty((0, pricing.SIZE))
        for _ in range(200):
            draws = np.tile(centre, (n, 1))
            draws[:, free] += rng.standard_normal((n, len(free))) @ root.T
            particles = np.concatenate([particles, draws[np.isfinite(bridge(draws)[:, 1])]])
            if len(particles) >= n:
                break
        else:
            raise NoForecast("the warm-up months admit no stationary model")
        cloud, diagnostics = absorb(Cloud(particles[:n], np.zeros(n)), bridge, self.moves(is_frozen=False), rng)
        if self._settings.freezes_latent_scale:
            columns = LOG_LATENT + self.latents
            cloud.particles[:, columns] = cloud.weights @ cloud.particles[:, columns]
        # Evidence is counted from here on: the priors are improper, so the warm-up's own has no meaning.
        return cloud, Diagnostics(0.0, np.nan, diagnostics.n_moves, diagnostics.acceptance)

    def update(self, cloud: Cloud, yields: Floats, rng: np.random.Generator) -> tuple[Cloud, Diagnostics]:
        """Absorb the last month of ``yields`` (T, 7) into the posterior of the months before it."""
        likelihood = Likelihood(self.w, yields)

        def target(thetas: Floats) -> Floats:
            densities = likelihood(thetas)
            densities[:, 0] += self.log_prior(thetas)
            return densities

        return absorb(cloud, target, self.moves(is_frozen=self._settings.freezes_latent_scale), rng)
