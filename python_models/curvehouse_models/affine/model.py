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
from curvehouse_models.affine.parameters import (
    ATANH_LATENT_PERSISTENCE,
    DRIFT,
    LOG_LATENT_VOLATILITY,
    LOG_PRICING_ERROR,
    LOG_SIGMA_DIAGONAL,
    MILLIONTH,
    POSITIONS,
    RISK_CONSTANTS,
    RISK_LOADINGS,
    ROOTS,
    SIGMA_BELOW_DIAGONAL,
    SIZE,
    SLOPE_RISK_IN_LEVEL,
)
from curvehouse_models.affine.sampler import Cloud, Diagnostics, Moves, absorb
from curvehouse_models.arrays import Floats, Ints
from curvehouse_models.walk_forward import NoForecast

AFFINE_MODELS = ("m0", "m1", *(f"lf{digits:03b}" for digits in range(1, 8)))
VERSION = 1
_DRIFT_AND_ROOTS = np.r_[DRIFT, ROOTS]
_CROSS_SECTION = np.r_[DRIFT, ROOTS, LOG_PRICING_ERROR]
_SHOCKS = np.r_[LOG_SIGMA_DIAGONAL, SIGMA_BELOW_DIAGONAL]
_ALL_RISKS = np.r_[RISK_CONSTANTS, RISK_LOADINGS]
_VAGUE = np.r_[DRIFT, _SHOCKS]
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
        digits = name.removeprefix("lf") if name.startswith("lf") else "000"
        self.latents = np.flatnonzero([digit == "1" for digit in digits])
        # The positions, in a particle, of the parameters that only some models have.
        self._frees_all_risks = name == "m0"
        self._risks = _ALL_RISKS if self._frees_all_risks else np.array([SLOPE_RISK_IN_LEVEL])
        self._persistences = POSITIONS[ATANH_LATENT_PERSISTENCE][self.latents]
        self._volatilities = POSITIONS[LOG_LATENT_VOLATILITY][self.latents]

        p = warm_up @ self.w.T
        x = np.column_stack([np.ones(len(p) - 1), p[:-1]])
        self._ols = np.linalg.lstsq(x, p[1:])[0].T
        omega = np.cov((p[1:] - x @ self._ols.T).T)
        self._sigma = np.linalg.cholesky(omega)
        # The least-squares covariance of (mu, Phi), in the order of the prices of risk.
        by_equation = np.arange(self._ols.size).reshape(self._ols.shape)
        order = np.concatenate([by_equation[:, 0], by_equation[:, 1:].ravel()])
        self._risk_covariance = np.kron(omega, np.linalg.inv(x.T @ x))[np.ix_(order, order)]
        self._risk_variance = len(p) * np.diag(self._risk_covariance)[np.isin(_ALL_RISKS, self._risks)]
        self._latent_centre = np.log(0.3 * np.sqrt(np.diag(omega)))[self.latents]

    def log_prior(self, thetas: Floats) -> Floats:
        """Up to a constant. Flat in the roots and in the log of the pricing error; uniform in persistence."""
        persistence = np.abs(thetas[:, self._persistences])
        return np.asarray(
            -0.5e-6 * (thetas[:, _VAGUE] ** 2).sum(axis=1)
            - 0.5 * (thetas[:, self._risks] ** 2 / self._risk_variance).sum(axis=1)
            - 0.5 * ((thetas[:, self._volatilities] - self._latent_centre) ** 2).sum(axis=1)
            - 2 * (persistence + np.log1p(np.exp(-2 * persistence))).sum(axis=1)
        )

    def moves(self, *, is_frozen: bool) -> Moves:
        if not len(self.latents):
            return Moves([_CROSS_SECTION, _SHOCKS, self._risks], [_CROSS_SECTION])
        latent = self._persistences if is_frozen else np.concatenate([self._persistences, self._volatilities])
        # A latent factor and its equation's own shock can stand in for each other, so they also move together.
        own_shocks = POSITIONS[LOG_SIGMA_DIAGONAL][self.latents]
        return Moves(
            [_CROSS_SECTION, _SHOCKS, self._risks, latent],
            [_CROSS_SECTION, np.concatenate([latent, own_shocks])],
        )

    def _first_guess(self) -> tuple[Floats, Ints, Floats]:
        """A centre, the free parameters, and a covariance for them that is wider than the posterior's."""
        theta, (n_months, n_yields) = np.zeros(SIZE), self._warm_up.shape
        theta[LOG_SIGMA_DIAGONAL] = np.log(np.diag(self._sigma))
        theta[SIGMA_BELOW_DIAGONAL] = self._sigma[np.tril_indices(3, -1)] / MILLIONTH
        theta[LOG_LATENT_VOLATILITY] = -np.inf
        theta[self._volatilities] = self._latent_centre
        p = self._warm_up @ self.w.T

        def errors(point: Floats) -> Floats:
            """``point`` holds the drift, and the gaps from 1 down to each root in turn, which keep them in order."""
            theta[DRIFT], theta[ROOTS] = point[0], 1 - np.cumsum(point[1:])
            a, b, _, _ = pricing.price(theta, self.w, pricing.ESTIMATION_MATURITIES)
            return np.asarray(1e4 * (self._warm_up - a - p @ b.T).ravel())

        bounds = ([-np.inf, 1e-5, 2e-3, 2e-3], [np.inf, 0.2, 0.3, 0.45])
        fits = (
            least_squares(errors, [20, *-np.diff([1, *roots])], bounds=bounds, x_scale="jac")
            for roots in _STARTING_ROOTS
        )
        best = min(fits, key=lambda fit: fit.cost)
        variance = (errors(best.x) ** 2).sum() / (n_months * (n_yields - 3))
        theta[LOG_PRICING_ERROR] = np.log(np.sqrt(variance) / 1e4)

        covariance = np.eye(SIZE)
        to_roots = np.diag([1.0, 0, 0, 0]) - np.pad(np.tril(np.ones((3, 3))), (1, 0))
        gaps = np.linalg.inv(best.jac.T @ best.jac / (4 * variance) + np.diag([1e-6, 400, 400, 400]))
        covariance[np.ix_(_DRIFT_AND_ROOTS, _DRIFT_AND_ROOTS)] = to_roots @ gaps @ to_roots.T
        rows_below_diagonal, _ = np.tril_indices(3, -1)
        spreads = (
            (LOG_PRICING_ERROR, np.array(0.5)),
            (LOG_SIGMA_DIAGONAL, np.ones(3)),
            (SIGMA_BELOW_DIAGONAL, 1.5 * np.diag(self._sigma)[rows_below_diagonal] / MILLIONTH),
        )
        for block, spread in spreads:
            covariance[POSITIONS[block], POSITIONS[block]] = 4 * spread**2 / n_months
        covariance[np.ix_(_ALL_RISKS, _ALL_RISKS)] = 2 * self._risk_covariance
        if self._frees_all_risks:
            _, _, mu, phi = pricing.price(theta, self.w, pricing.ESTIMATION_MATURITIES)
            theta[RISK_CONSTANTS] = self._ols[:, 0] - mu
            theta[RISK_LOADINGS] = (self._ols[:, 1:] - phi).ravel()
        free = np.concatenate([_CROSS_SECTION, _SHOCKS, self._risks, self._persistences, self._volatilities])
        return theta, free, covariance[np.ix_(free, free)]

    def start(self, rng: np.random.Generator) -> tuple[Cloud, Diagnostics]:
        """The warm-up posterior, reached by tempering from a Gaussian around a least-squares fit."""
        centre, free, covariance = self._first_guess()
        likelihood, n = Likelihood(self.w, self._warm_up), self._settings.particles
        root = np.linalg.cholesky(covariance)
        whiten = np.linalg.inv(root).T

        def bridge(thetas: Floats) -> Floats:
            guess = -0.5 * (((thetas[:, free] - centre[free]) @ whiten) ** 2).sum(axis=1)
            return np.column_stack([guess, self.log_prior(thetas) + likelihood(thetas).sum(axis=1) - guess])

        particles = np.empty((0, SIZE))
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
            cloud.particles[:, self._volatilities] = cloud.weights @ cloud.particles[:, self._volatilities]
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
