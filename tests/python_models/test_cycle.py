import numpy as np
import pytest
from scipy.special import ndtr

from curvehouse_models.cycle.equations import LeadRule, fit_equations
from curvehouse_models.cycle.lead_lag import loess, running_strength, strength, surrogate_p_value, turns
from curvehouse_models.cycle.probit import recession_probabilities
from curvehouse_models.walk_forward import NoForecast

T = np.arange(242)


@pytest.mark.parametrize(("shift", "expected"), [(6, 1), (18, 1), (-6, -1), (30, -1), (0, np.nan), (24, np.nan)])
def test_a_sine_leads_its_delayed_copy(shift, expected):
    angles = turns(np.sin(2 * np.pi * T / 48), np.sin(2 * np.pi * (T - shift) / 48))
    np.testing.assert_equal(strength(angles), expected)
    np.testing.assert_equal(running_strength(angles), np.pad(np.full(232, float(expected)), 5, constant_values=np.nan))


def test_turns_by_hand():
    angles = turns(np.array([0.0, 1, 2, 2, 1, 1]), np.array([0.0, 0, 1, 2, 2, 3]))
    assert (angles[1:-1] / np.pi, strength(angles)) == (pytest.approx([0.25, 0.25, 0.5, -0.5]), 0.5)


def test_loess_matches_reference_values_and_keeps_a_quadratic():
    t = np.arange(512.0)
    smooth = loess(np.sin(2 * np.pi * t / 96) + 0.3 * np.cos(1.7 * t) + 0.001 * t)
    expected = [-0.0116294395, 0.0688312083, 0.3566920854, -0.5699058391, 1.4999621104]
    assert smooth[[0, 1, 100, 255, 511]] == pytest.approx(expected, abs=1e-9)
    np.testing.assert_allclose(loess((t - 99) ** 2), (t - 99) ** 2, atol=1e-6)


def test_surrogates_tell_a_true_lead_from_an_unrelated_series():
    series = np.apply_along_axis(np.convolve, 1, np.random.default_rng(0).normal(size=(2, 260)), np.ones(9), "valid")
    assert surrogate_p_value(series[0, 2:], series[0, :-2], seed=0, draws=99) <= 0.02
    assert surrogate_p_value(series[1, 2:], series[0, :-2], seed=0, draws=99) > 0.1


def test_equations_learn_only_from_the_learning_months():
    spread, funds = np.random.default_rng(0).normal(size=(2, 300))
    gdp = np.where(np.arange(300) < 200, -spread, spread)
    fit = fit_equations(gdp, spread, funds, 200, LeadRule())["b"].fit
    assert (fit.nobs, fit.params[1:]) == (200, pytest.approx([0, -1], abs=0.05))


def test_the_probit_recovers_probabilities_from_labels_three_years_old():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(4000, 1))
    labels = np.where(np.arange(4000) < 4000 - 36, rng.random(4000) < ndtr(-1 - x[:, 0]), np.nan)
    np.testing.assert_allclose(recession_probabilities(x, labels)[0], ndtr(-1 - x[:, 0]), atol=0.04)
    for hopeless in (np.zeros(4000), (x[:, 0] > 0) * 1.0):
        with pytest.raises(NoForecast):
            recession_probabilities(x, hopeless)
