import threading

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.stats import multivariate_normal, norm

from curvehouse_models.affine import pricing
from curvehouse_models.affine.investor import bond_weight
from curvehouse_models.affine.likelihood import Likelihood, filter_latents
from curvehouse_models.affine.model import AFFINE_MODELS, AffineModel, AffineSettings
from curvehouse_models.affine.parameters import (
    ATANH_LATENT_PERSISTENCE,
    DRIFT,
    LOG_LATENT_VOLATILITY,
    LOG_PRICING_ERROR,
    LOG_SIGMA_DIAGONAL,
    POSITIONS,
    ROOTS,
    SIGMA_BELOW_DIAGONAL,
    SIZE,
    SLOPE_RISK_IN_LEVEL,
    shock_loadings,
)
from curvehouse_models.affine.predictive import Predictive
from curvehouse_models.affine.pricing import ESTIMATION_MATURITIES, price
from curvehouse_models.affine.sampler import Cloud, Moves, absorb

W = np.array([[1 / 7] * 7, [-0.5, 0, 0, 0, 0, 0, 0.5], np.array([1, 0, -2, 0, 0, 0, 1]) / 6])
P = np.array([[0.004, 0.0005, 0], [0.0042, 0.00045, -0.00002], [0.0041, 0.0006, 0.00001], [0.0039, 0.0007, 0.00002]])
ALL = np.arange(1, 121)
SLOPE_PERSISTENCE = POSITIONS[ATANH_LATENT_PERSISTENCE][1]
SLOPE_VOLATILITY = POSITIONS[LOG_LATENT_VOLATILITY][1]
THETA = np.zeros(SIZE)
THETA[DRIFT], THETA[ROOTS], THETA[LOG_PRICING_ERROR] = 50, [0.99, 0.95, 0.88], np.log(3e-5)
THETA[LOG_SIGMA_DIAGONAL], THETA[SIGMA_BELOW_DIAGONAL] = np.log([2.4e-4, 1e-4, 3e-5]), [20, -20, 0]
THETA[[SLOPE_RISK_IN_LEVEL, SLOPE_PERSISTENCE]] = -0.02, np.arctanh(0.8)
THETA[LOG_LATENT_VOLATILITY] = -np.inf, np.log(3e-5), -np.inf


def run_filter(theta, p):
    means, variances = np.empty((2, *p.shape))
    earlier, last, _ = filter_latents(theta, *price(theta, W, ALL)[2:], p, means, variances)
    return earlier + last, means[-1], variances[-1]


def simulate(n, seed):
    rng, (a, b, mu, phi) = np.random.default_rng(seed), price(THETA, W, ESTIMATION_MATURITIES)
    p, z = [P[0]], 0.0
    for _ in range(n - 1):
        p.append(mu + phi @ p[-1] + [0, z, 0] + shock_loadings(THETA) @ rng.normal(size=3))
        z = 0.8 * z + 3e-5 * rng.normal()
    return a + np.array(p) @ b.T + 3e-5 * rng.normal(size=(n, 4)) @ np.linalg.svd(W)[2][3:]


def test_the_fixed_case():
    a, b, mu, phi = price(THETA, W, ALL)
    close = pytest.approx
    assert [a[0], *b[0]] == close([-1.6805412379e-3, 1.3833734385, -1.4328811282, 13.3314778196], rel=1e-7)
    assert [a[59], *b[59]] == close([-2.1309115806e-4, 1.0495422891, 0.4020040119, -0.1306362949], rel=1e-7)
    assert mu == close([5.8000909966e-5, -8.8824854580e-5, 2.8498416198e-5], rel=1e-7)
    assert phi[0] == close([0.9871639756, 0.0526347608 - 0.02, -0.4531845627], rel=1e-7)
    density, mean, variance = run_filter(THETA, P)
    assert [density, mean[1], variance[1]] == close([72.1259323582, 3.2068135278e-5, 1.9868056218e-9], rel=1e-7)
    predictive = Predictive(THETA[None], W, P @ np.linalg.pinv(W).T)
    for (n, h), expected in {
        (24, 1): [8.0378922195e-4, 5.8258394062e-3],
        (120, 1): [-1.8517002503e-3, 2.8922604276e-2],
        (120, 12): [-2.3136303277e-3, 9.9001458127e-2],
    }.items():
        assert np.ravel(predictive.excess_return(n, h)) == close(expected, rel=1e-7)


def test_pricing_identities():
    a, b, _, _ = price(THETA, W, ESTIMATION_MATURITIES)
    np.testing.assert_allclose(np.column_stack([W @ a, W @ b]), np.eye(4)[1:], atol=1e-12)
    neutral = THETA.copy()
    neutral[SLOPE_RISK_IN_LEVEL] = 0
    a, b, mu, phi = price(neutral, W, ALL)
    omega, constant, loading = shock_loadings(THETA) @ shock_loadings(THETA).T, 0.0, np.zeros(3)
    for n in ALL:
        constant, loading = constant + loading @ mu + loading @ omega @ loading / 2 - a[0], phi.T @ loading - b[0]
        np.testing.assert_allclose([constant, *loading], -n * np.array([a[n - 1], *b[n - 1]]), atol=1e-10)
    exposure, risk = -59 * b[58], np.array([-0.02 * P[-1, 1], 0, 0]) + run_filter(THETA, P)[1]
    premium = Predictive(THETA[None], W, P @ np.linalg.pinv(W).T).excess_return(60, 1)[0]
    assert premium == pytest.approx(exposure @ risk - exposure @ omega @ exposure / 2)


def test_term_premia_equal_yields_less_simulated_short_rates():
    rng, (a, b, mu, phi) = np.random.default_rng(0), price(THETA, W, ALL)
    p, latent = np.tile(P[-1], (2000, 1)), np.tile(run_filter(THETA, P)[1], (2000, 1))
    rates = []
    for _ in ALL:
        rates.append((a[0] + p @ b[0]).mean())
        draws = rng.normal(size=(1000, 4))
        shocks = np.vstack([draws, -draws])  # mirrored, so that a linear model's mean has no sampling error
        p = mu + p @ phi.T + latent + shocks[:, :3] @ shock_loadings(THETA).T
        latent[:, 1] = 0.8 * latent[:, 1] + 3e-5 * shocks[:, 3]
    premia = Predictive(THETA[None], W, P @ np.linalg.pinv(W).T).term_premia()[0]
    np.testing.assert_allclose(premia, a + b @ P[-1] - np.cumsum(rates) / ALL, atol=1e-12)


def test_the_filter_equals_the_dense_density_with_three_latent_factors():
    theta, persistence, spread = THETA.copy(), np.array([0.5, 0.8, -0.3]), np.array([1e-4, 3e-5, 2e-5])
    theta[ATANH_LATENT_PERSISTENCE], theta[LOG_LATENT_VOLATILITY] = np.arctanh(persistence), np.log(spread)
    p, (_, _, mu, phi) = simulate(120, 0) @ W.T, price(theta, W, ALL)
    gaps = np.abs(np.subtract.outer(np.arange(119), np.arange(119)))
    covariance = np.kron(np.eye(119), shock_loadings(theta) @ shock_loadings(theta).T)
    for j in range(3):
        covariance += np.kron(
            spread[j] ** 2 * persistence[j] ** gaps / (1 - persistence[j] ** 2), np.diag(np.eye(3)[j])
        )
    dense = multivariate_normal(cov=covariance).logpdf((p[1:] - mu - p[:-1] @ phi.T).ravel())
    assert run_filter(theta, p)[0] == pytest.approx(dense, rel=1e-10)


def test_pricing_errors_count_four_dimensions():
    yields, (a, b, _, _) = simulate(30, 0), price(THETA, W, ESTIMATION_MATURITIES)
    errors = (yields - a - yields @ W.T @ b.T) @ np.linalg.svd(W)[2][3:].T
    expected = norm(scale=3e-5).logpdf(errors).sum() + run_filter(THETA, yields @ W.T)[0]
    assert Likelihood(W, yields)(np.tile(THETA, (5, 1))).sum(axis=1) == pytest.approx([expected] * 5)


def test_the_likelihood_starts_no_threads(monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", lambda _: pytest.fail("a job may use only its own core"))
    assert np.isfinite(Likelihood(W, simulate(30, 0))(np.tile(THETA, (2000, 1)))).all()


def test_stationarity_agrees_with_eigenvalues():
    matrices = np.random.default_rng(0).normal(0, 0.6, (500, 3, 3))
    assert list(map(pricing.is_stationary, matrices)) == (np.abs(np.linalg.eigvals(matrices)).max(axis=1) < 1).tolist()


def test_the_sampler_gives_a_conjugate_models_posterior_and_evidence():
    rng = np.random.default_rng(0)
    data, cloud, evidence, moves = (
        np.append(rng.normal(1, 1, 30), 12),
        Cloud(rng.normal(0, 3, (6000, 1)), np.zeros(6000)),
        0,
        [],
    )
    for t in range(31):

        def target(theta, t=t):
            densities = -0.5 * (data[: t + 1] - theta) ** 2 - 0.5 * np.log(2 * np.pi)
            return np.column_stack([densities[:, :-1].sum(axis=1) - theta[:, 0] ** 2 / 18, densities[:, -1]])

        cloud, found = absorb(cloud, target, Moves([np.array([0])], [np.array([0])]), rng)
        evidence, moves = evidence + found.log_evidence, [*moves, found.n_moves]
    mean, precision = cloud.weights @ cloud.particles[:, 0], 31 + 1 / 9
    assert mean == pytest.approx(data.sum() / precision, abs=0.01)
    assert cloud.weights @ (cloud.particles[:, 0] - mean) ** 2 == pytest.approx(1 / precision, rel=0.07)
    assert evidence == pytest.approx(multivariate_normal(cov=np.eye(31) + 9).logpdf(data), abs=0.15)
    assert moves[-1] > 2  # the outlier needed tempering


def test_sequential_updates_end_where_a_batch_metropolis_chain_does():
    yields, rng = simulate(180, 1), np.random.default_rng(0)
    model = AffineModel("lf010", yields[:150], AffineSettings(600))
    cloud, _ = model.start(rng)
    chains = cloud.particles[:60].copy()  # the warm-up's, so that they must find the later posterior themselves
    free = np.flatnonzero(np.isfinite(chains[0]) & (chains[0] != 0))
    root, likelihood = 0.5 * np.linalg.cholesky(np.cov(cloud.particles[:, free].T)), Likelihood(model.w, yields)
    for month in range(151, 181):
        cloud, _ = model.update(cloud, yields[:month], rng)
    density, draws = np.full(60, -np.inf), []
    for _ in range(3000):
        proposed = chains.copy()
        proposed[:, free] += rng.normal(size=(60, len(free))) @ root.T
        found = model.log_prior(proposed) + likelihood(proposed).sum(axis=1)
        with np.errstate(invalid="ignore"):
            accepted = np.log(rng.random(60)) < found - density
        chains[accepted], density[accepted] = proposed[accepted], found[accepted]
        draws.append(chains[:, free])
    batch, ours = np.concatenate(draws[1000:]), cloud.particles[:, free]
    assert np.abs((cloud.weights @ ours - batch.mean(axis=0)) / batch.std(axis=0)).max() < 0.3
    np.testing.assert_allclose(np.sqrt(np.cov(ours.T, aweights=cloud.weights).diagonal()), batch.std(axis=0), rtol=0.3)


def test_a_long_simulation_gives_back_its_parameters():
    yields = simulate(3000, 2)
    likelihood, free = (
        Likelihood(W, yields),
        [0, 1, 2, 3, 4, 6, SLOPE_RISK_IN_LEVEL, SLOPE_PERSISTENCE, SLOPE_VOLATILITY],
    )
    scale = np.array([1, 1e-4, 1e-3, 1e-3, 0.01, 0.02, 0.003, 0.1, 0.1])

    def placed(point):
        theta = THETA.copy()
        theta[free] += scale * point
        return theta

    found = placed(
        minimize(lambda point: min(-likelihood(placed(point)[None]).sum(), 1e9), np.ones(9), method="Powell").x
    )
    assert (found[0], found[1:4]) == (pytest.approx(50, rel=0.05), pytest.approx(THETA[1:4], abs=0.005))
    assert np.exp(found[[4, 6, SLOPE_VOLATILITY]]) == pytest.approx([3e-5, 1e-4, 3e-5], rel=0.25)
    assert (found[SLOPE_RISK_IN_LEVEL], np.tanh(found[SLOPE_PERSISTENCE])) == (
        pytest.approx(-0.02, abs=0.008),
        pytest.approx(0.8, abs=0.1),
    )


@pytest.mark.parametrize("name", AFFINE_MODELS)
def test_each_model_frees_its_own_parameters(name):
    cloud, _ = AffineModel(name, simulate(150, 3), AffineSettings(200)).start(np.random.default_rng(0))
    varies = (cloud.particles != cloud.particles[0]).any(axis=0)
    assert varies.sum() == (23 if name == "m0" else 12 + 2 * name[2:].count("1"))
    assert varies[LOG_LATENT_VOLATILITY].tolist() == [digit == "1" for digit in name[2:] or "000"]


def test_a_frozen_latent_scale_stays_frozen():
    yields, rng = simulate(165, 3), np.random.default_rng(0)
    model = AffineModel("lf010", yields[:150], AffineSettings(200, freezes_latent_scale=True))
    (cloud, _), moves = model.start(rng), 0
    for month in range(151, 166):
        cloud, found = model.update(cloud, yields[:month], rng)
        moves += found.n_moves
    assert (moves > 0, np.ptp(cloud.particles[:, SLOPE_VOLATILITY])) == (True, 0)


def test_the_investors_weight():
    assert bond_weight(np.log1p([0.02, -0.018]), np.array([0.5, 0.5]), 3) == pytest.approx(0.924975, abs=1e-6)
    assert bond_weight(np.array([0.01, 0.02]), np.array([0.5, 0.5]), 3) > 5
