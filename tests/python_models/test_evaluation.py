import numpy as np
import pandas as pd
import pytest
from arch.bootstrap import MCS, StationaryBootstrap
from numpy.lib.stride_tricks import sliding_window_view
from statsmodels.regression.linear_model import OLS
from statsmodels.tsa.stattools import acf

from curvehouse_models.evaluation.comparison import (
    clark_west,
    diebold_mariano,
    diebold_mariano_hln,
    diebold_mariano_paper,
)
from curvehouse_models.evaluation.confidence_set import DRAWS, confidence_p_values, eliminate, stationary_samples
from curvehouse_models.evaluation.tables import compare_models

# The example errors and p-values of HypothesisTests.jl, which takes the first pair's from R's forecast::dm.test.
A = np.array([
    0.002241270, -0.000661906, -1.200002613, -4.000218178, 3.799373533, 3.401005111, -1.199692125, -0.800490048,
    -1.200048999, 3.399847229, 7.000708948, 2.200989241, -4.800165569, -1.201043375, 3.400167556, 3.000709085,
    0.400267950, -6.800169207, -2.401259050, 1.200112198,
])  # fmt: skip
B = np.array([
    0.1209998, 8.0622269, -0.9189429, -1.7952436, 5.3431277, 2.0459823, -0.6073261, 0.5516816, -0.7633238,
    4.1229472, 5.8785333, 1.2828331, -3.4854233, 1.1971370, 3.1709314, 2.3408457, 0.4962286, -5.9841362, 0.1537114,
    0.4207951,
])  # fmt: skip
SMALL = np.array([
    9.78432, 12.73500, 8.67224, 2.62740, 5.60947, 7.57809, 4.53774, 2.51084, 0.49290, 3.48394, 9.46152, 9.41220,
    2.36289, 0.34495, 3.33599, 5.31357, 4.28219, -3.74471, -5.73575, -3.71781,
])  # fmt: skip
LARGE = np.array([
    2.82053, 4.39754, -1.78647, -4.30662, 3.69526, 3.37259, -1.09002, -0.50984, -0.78973, 3.89077, 7.52849, 2.82373,
    -3.95838, -0.13606, 4.54444, 4.18216, 1.67993, -5.38077, -0.85686, 2.70479,
])  # fmt: skip


def test_published_values():
    gaps = A**2 - B**2
    assert diebold_mariano_hln(gaps, 1).p_value == pytest.approx(0.8871, abs=5e-5)
    assert diebold_mariano_hln(gaps, 10).p_value == pytest.approx(0.9362, abs=5e-5)
    assert diebold_mariano(gaps, 1).p_value == pytest.approx(0.884351, abs=1e-6)
    assert clark_west(SMALL, LARGE, 1).statistic == pytest.approx(3.702216755)


@pytest.mark.parametrize("horizon", [1, 12])
def test_the_default_test_holds_its_size_when_errors_overlap(horizon):
    noise = np.random.default_rng(0).normal(size=(2, 3000, 119 + horizon))
    errors = np.lib.stride_tricks.sliding_window_view(noise, horizon, axis=-1).sum(-1)
    size = np.mean([diebold_mariano(gaps, horizon).p_value < 0.05 for gaps in errors[0] ** 2 - errors[1] ** 2])
    assert 0.035 < size < 0.065


@pytest.mark.parametrize("overlap", [1, 3, 12])
def test_the_papers_rule_is_newey_west_to_the_last_significant_lag(overlap):
    gaps = np.convolve(np.random.default_rng(overlap).normal(0.1, 1, 124 + overlap), np.ones(overlap), "valid")
    _, intervals = acf(gaps, nlags=5, alpha=0.05, result_object=False)
    lags = int(np.flatnonzero(intervals[:, 0] * intervals[:, 1] > 0).max())
    expected = OLS(gaps, np.ones(125)).fit(cov_type="HAC", cov_kwds={"maxlags": lags}).pvalues[0]
    assert diebold_mariano_paper(gaps, overlap).p_value == pytest.approx(expected)


def test_no_p_value_comes_with_a_reason():
    assert "identical" in diebold_mariano(np.zeros(50), 1).reason
    assert "too few" in diebold_mariano(A, 12).reason
    assert "not positive" in diebold_mariano_hln((-1.0) ** np.arange(50), 2).reason


def test_each_pair_is_compared_on_its_own_common_dates():
    rows = [("long", A), ("other", B), ("short", A[10:])]
    errors = pd.concat(
        pd.DataFrame({"model": name, "origin_month": range(20 - len(e), 20), "error": e}) for name, e in rows
    )
    table = compare_models(errors.assign(horizon_months=1)).set_index(["model", "benchmark"])
    assert table["n_forecasts"][[("long", "other"), ("short", "other")]].tolist() == [20, 10]
    assert table["benchmark_rmse"]["short", "other"] == pytest.approx(np.sqrt(np.mean(B[10:] ** 2)))
    assert (
        table["dm_statistic"]["other", "long"] == -table["dm_statistic"]["long", "other"] == pytest.approx(-0.154969772)
    )
    assert pd.isna(table["dm_p_value"]["short", "long"])


@pytest.mark.parametrize("seed", range(4))
def test_confidence_p_values_are_those_of_arch(seed):
    rng = np.random.default_rng(seed)
    errors = sliding_window_view(rng.normal(size=(131, 7)), 12, axis=0).mean(axis=2) * np.linspace(1, 1.4, 7)
    oracle = MCS(errors**2, size=0.1, reps=DRAWS, block_size=12, method="max", seed=seed)
    oracle.compute()
    expected = oracle.pvalues.sort_index().to_numpy().ravel()
    bootstrap = StationaryBootstrap(12, np.arange(120), seed=seed)
    its_samples = np.array([bootstrap.update_indices() for _ in range(DRAWS)])
    np.testing.assert_allclose(eliminate(errors**2, its_samples), expected)
    ours, _ = confidence_p_values(dict(enumerate(errors.T)), 12, seed=seed)
    np.testing.assert_allclose(list(ours.values()), expected, atol=0.05)  # three standard errors


def test_bootstrap_runs_have_the_mean_length_and_draw_every_date_alike():
    samples = stationary_samples(100, 12, seed=0)
    assert (np.diff(samples) % 100 != 1).mean() == pytest.approx(0.99 / 12, rel=0.03)
    np.testing.assert_allclose(np.bincount(samples.ravel()), DRAWS, rtol=0.08)


def test_the_confidence_set_drops_a_bad_model_and_treats_twins_alike():
    good, other, bad = np.random.default_rng(0).normal(size=(3, 200)) * [[1], [1], [2]]
    p_values, n = confidence_p_values(
        {"bad": bad, "good": good, "twin": good, "other": other, "absent": good * np.nan}, 1, seed=0
    )
    assert (n, set(p_values), max(p_values.values())) == (200, {"bad", "good", "twin", "other"}, 1)
    assert p_values["bad"] < 0.01
    assert p_values["good"] == p_values["twin"]
