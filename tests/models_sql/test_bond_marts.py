"""The bond study's marts against pandas."""

import numpy as np
import pandas as pd
import pytest

from mart_checks import assert_matches, later, rows, zero_prices
from support import value


@pytest.fixture(scope="module")
def prices(demo):
    return zero_prices(demo)


def test_bond_returns_and_the_investor(demo, prices):
    where = "model = 'lf010' and maturity_months = 60 and horizon_months = 3"
    months = pd.date_range("1998-01", "2017-09", freq="MS")
    returns = pd.Series(
        [100 * np.log(prices.at[later(m, 3), 57] / prices.at[m, 60] * prices.at[m, 3]) for m in months], months
    )
    actual, mean = returns["2016-10":], returns.expanding().mean().shift(3)["2016-10":]
    forecast = rows(demo, f"select forecast_pct from marts.bond_return_forecasts where {where} order by origin_month")[
        "forecast_pct"
    ][:12]
    r2 = 100 * (1 - ((actual - forecast.to_numpy()) ** 2).sum() / ((actual - mean) ** 2).sum())
    assert value(
        demo, f"select r2_os_pct from marts.bond_return_accuracy where {where} and period = 'all'"
    ) == pytest.approx(r2)
    where += " and risk_aversion = 3 and weight_bounds = '-1 to 2'"
    weights = rows(
        demo, f"select weight, historical_weight from marts.bond_weights where {where} order by origin_month"
    ).to_numpy()[:12]
    wealth = (1 + weights * np.expm1(actual.to_numpy() / 100)[:, None]) / np.array(
        [[prices.at[m, 3]] for m in actual.index]
    )
    gain = 400 * (np.divide(*(wealth**-2).sum(axis=0)) ** -0.5 - 1)
    sql = f"""select certainty_equivalent_pct from marts.bond_investor where {where} and period = 'all'
        and benchmark = 'historical_mean'"""
    assert value(demo, sql) == pytest.approx(gain)
    assert -1 <= weights.min() <= weights.max() <= 2


def test_a_bond_forecast_stands_beside_its_outcome_and_the_mean_known_at_its_origin(demo, prices):
    returns = 100 * np.log(prices[57].shift(-3) / prices[60] * prices[3]).rename_axis("origin_month")
    expected = pd.DataFrame({"actual_pct": returns, "historical_mean_pct": returns.expanding().mean().shift(3)})
    where = "model = 'lf010' and maturity_months = 60 and horizon_months = 3"
    assert_matches(demo, f"from marts.bond_return_forecasts where {where}", expected["2016-10":])


def test_bounded_weights_are_the_free_ones_clipped(demo):
    key = ["model", "origin_month", "maturity_months", "horizon_months", "risk_aversion"]
    free = rows(demo, "from marts.bond_weights where weight_bounds = 'none'").set_index(key)
    for highest in (2, 5):
        expected = free[["weight", "historical_weight"]].clip(-1, highest)
        assert_matches(demo, f"from marts.bond_weights where weight_bounds = '-1 to {highest}'", expected)


def test_the_investors_gain_over_m1(demo):
    where = "maturity_months = 60 and horizon_months = 3 and risk_aversion = 5 and weight_bounds = '-1 to 2'"
    wealth = rows(demo, f"from marts.bond_weights where {where} and wealth is not null")
    sure_wealth = wealth.groupby("model")["wealth"].agg(lambda outcomes: (outcomes**-4).mean() ** -0.25)
    found = rows(demo, f"from marts.bond_investor where {where} and period = 'all' and benchmark = 'm1'")
    gain = 400 * (sure_wealth["lf010"] / sure_wealth["m1"] - 1)
    assert found["certainty_equivalent_pct"].tolist() == pytest.approx([gain])


def test_the_samplers_evidence_adds_up_along_each_chain(demo):
    steps = rows(
        demo,
        """select model, origin_month, log_evidence from results.fits join results.bond_sampler using (fingerprint)
        order by origin_month""",
    )
    expected = steps.set_index(["model", "origin_month"]).groupby("model").cumsum()
    assert_matches(demo, "from marts.bond_sampler", expected)


def test_a_latent_factor_is_its_spanned_and_hidden_parts(demo):
    factors = rows(demo, "from marts.latent_factors")
    np.testing.assert_allclose(factors["spanned_pct"] + factors["hidden_pct"], factors["mean_pct"], atol=1e-9)
    assert factors["month"].max() == pd.Timestamp("2017-12")
