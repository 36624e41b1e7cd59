import logging

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import differential_evolution

from curvehouse_models.curves.models import CURVE_MODELS
from curvehouse_models.curves.svensson import fit_betas, loadings, search_decays
from curvehouse_models.curves.zero import zero_curve, zero_yields
from defaults import MATURITIES

KEYS = np.array(list(MATURITIES.values()), dtype=float)
TENORS = np.array([1.0, 3, 6, 12, 24, 36, 60, 84, 120, 240, 360])
AWKWARD = {
    "flat": np.full(10, 3.0),
    "zero": np.zeros(10),
    "inverted": np.linspace(15, 4, 10),
    "negative": np.linspace(-0.9, -0.2, 10),
    "jagged": 3 + 0.5 * (-1.0) ** np.arange(10),
}


@given(st.floats(-1, 12), st.floats(-1.5, 2), st.floats(-1, 1))
def test_bootstrapped_zeros_price_every_quoted_bond_at_par(level, slope, hump):
    par = loadings(TENORS, np.array([0.06])) @ [level, slope, hump]
    months, zeros = zero_curve(TENORS, par, is_par=True)
    discount = dict(zip(months, np.exp(-zeros * months / 1200), strict=True))
    for tenor, rate in zip(TENORS.astype(int), par, strict=True):
        coupons = sum(rate / 200 * discount[month] for month in range(6, tenor + 1, 6))
        price = discount[tenor] * (1 + rate * tenor / 1200) if tenor < 6 else coupons + discount[tenor]
        assert price == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize("is_par", [True, False])
def test_a_curve_is_never_extrapolated(is_par):
    months, _ = zero_curve(np.array([12.0, 60, 100]), np.array([1.0, 2, 3]), is_par=is_par)
    assert months.tolist() == list(range(12, 101))


def test_a_days_curve_is_the_same_to_the_bit_whatever_is_bootstrapped_beside_it():
    quotes = np.random.default_rng(0).uniform(3, 4, (20, len(TENORS)))
    quotes[7, -2:] = 25, 50  # no positive price fits the longest bonds
    months, together = zero_yields(TENORS, quotes, is_par=True, coupons_per_year=2)
    assert np.flatnonzero(np.isnan(together).any(axis=1)).tolist() == [7]
    for day, zeros in zip(quotes, together, strict=True):
        own_months, alone = zero_curve(TENORS, day, is_par=True)
        assert own_months.tolist() == months[np.isfinite(zeros)].tolist()
        assert alone.tolist() == zeros[np.isfinite(zeros)].tolist()


def test_the_first_hump_peaks_where_diebold_and_li_put_it():
    months = np.arange(1.0, 121)
    assert months[loadings(months, np.array([0.0609]))[:, 2].argmax()] in (29, 30)


@pytest.mark.parametrize("name", ["dnss_global", "dnss_pso", "dnss_pso_zlb"])
@pytest.mark.parametrize("shape", AWKWARD)
def test_no_curve_crashes_a_fit_or_leaves_the_bounds(name, shape):
    equal_decays = fit_betas(KEYS, AWKWARD[shape], np.array([0.05, 0.05]))
    fit = CURVE_MODELS[name].fit(KEYS, AWKWARD[shape], equal_decays, seed=0)
    assert 0 < fit.decays[1] <= fit.decays[0] <= 0.4
    assert np.abs(fit.betas).max() <= 100
    assert np.sqrt(np.mean((loadings(KEYS, fit.decays) @ fit.betas - AWKWARD[shape]) ** 2)) == pytest.approx(
        fit.rmse_pct, abs=1e-9
    )
    if name.endswith("zlb"):
        assert min(fit.betas[0], fit.betas[0] + fit.betas[1]) >= -1e-12


def test_searches_do_as_well_as_differential_evolution():
    curve = loadings(KEYS, np.array([0.15, 0.02])) @ [5, -3, -4, 3] + np.random.default_rng(0).normal(0, 0.02, 10)
    best = differential_evolution(
        lambda log: fit_betas(KEYS, curve, np.exp(log)).rmse_pct, [(-6.9, -0.92)] * 2, rng=0
    ).fun
    for name in ("dnss_global", "dnss_pso"):
        assert CURVE_MODELS[name].fit(KEYS, curve, None, seed=0).rmse_pct < best + 1e-3


def test_pooling_recovers_shared_decays():
    curves = np.random.default_rng(0).normal([5, -2, 0, 0], 2, (30, 4)) @ loadings(KEYS, np.array([0.08, 0.012])).T
    np.testing.assert_allclose(search_decays(KEYS, curves), [0.08, 0.012], rtol=0.02)


def test_the_swarm_repeats_and_leaves_no_trace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    handlers, state = list(logging.getLogger().handlers), np.random.get_state()[1].copy()  # noqa: NPY002
    first, second = (CURVE_MODELS["dnss_pso"].fit(KEYS, AWKWARD["inverted"], None, seed=5) for _ in range(2))
    assert first.decays.tolist() == second.decays.tolist()
    assert (logging.getLogger().handlers, list(tmp_path.iterdir())) == (handlers, [])
    assert (np.random.get_state()[1] == state).all()  # noqa: NPY002
