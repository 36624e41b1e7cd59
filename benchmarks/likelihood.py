"""CPU time for one particle's likelihood over 408 months, beside a statsmodels Kalman filter.

Ours includes bond pricing and the pricing errors. The peer is handed the priced system, and only filters.
"""

import time

import numpy as np
from statsmodels.tsa.statespace.kalman_filter import KalmanFilter

from curvehouse_models.affine.likelihood import Likelihood, filter_latents
from curvehouse_models.affine.model import AffineModel, AffineSettings
from curvehouse_models.affine.parameters import (
    ATANH_LATENT_PERSISTENCE,
    LOG_LATENT_VOLATILITY,
    shock_loadings,
)
from curvehouse_models.affine.pricing import ESTIMATION_MATURITIES, price
from curvehouse_models.curves.svensson import loadings


def simulated_yields(rng):
    factors = np.zeros((408, 3))
    for t in range(1, 408):
        factors[t] = [0.98, 0.95, 0.9] * factors[t - 1] + rng.normal(0, [0.25, 0.3, 0.6])
    curves = (factors + np.array([6, -2, 0])) @ loadings(ESTIMATION_MATURITIES, np.array([0.06])).T
    return (curves + rng.normal(0, 0.03, curves.shape)) / 1200


def peer(kalman, theta, mu, phi, p):
    persistence, variance = np.tanh(theta[ATANH_LATENT_PERSISTENCE][1]), np.exp(2 * theta[LOG_LATENT_VOLATILITY][1])
    kalman["obs_intercept"] = (mu + p[:-1] @ phi.T).T
    kalman["obs_cov"] = shock_loadings(theta) @ shock_loadings(theta).T
    kalman["transition"], kalman["state_cov"] = [[persistence]], [[variance]]
    kalman.initialize_known([0], [[variance / (1 - persistence**2)]])
    return kalman.loglike()


def main():
    rng = np.random.default_rng(0)
    yields = simulated_yields(rng)
    model = AffineModel("lf010", yields[:276], AffineSettings(500))
    thetas, p = model.start(rng)[0].particles, yields @ model.w.T
    likelihood, systems = Likelihood(model.w, yields), [price(t, model.w, ESTIMATION_MATURITIES)[2:] for t in thetas]
    kalman = KalmanFilter(3, 1, design=[[0], [1], [0]], selection=[[1]])
    kalman.bind(p[1:].copy())
    kalman.tolerance = 1e-40  # the default takes these small variances for converged at once

    start = time.process_time()
    theirs = [peer(kalman, theta, *system, p) for theta, system in zip(thetas, systems, strict=True)]
    middle = time.process_time()
    for _ in range(10):
        likelihood(thetas)
    ours, others = (time.process_time() - middle) / 10 / len(thetas), (middle - start) / len(thetas)
    gap = theirs[0] - sum(filter_latents(thetas[0], *systems[0], p, *np.empty((2, *p.shape)))[:2])
    print(f"curvehouse {1e6 * ours:.1f} us, statsmodels {1e6 * others:.0f} us ({others / ours:.0f}x); gap {gap:.0e}")


if __name__ == "__main__":
    main()
