"""The marts of forecasts, their bands and their revisions."""

import numpy as np
import pandas as pd
import pytest

from mart_checks import LIVE, assert_matches, later, rows, zero_prices
from support import value


@pytest.fixture(scope="module")
def prices(demo):
    return zero_prices(demo)


def slope(prices, month, months_ahead=0):
    """The 2s10s slope at a month, or the forward one."""
    start = prices.at[month, months_ahead] if months_ahead else 1
    short, long = (1200 * np.log(start / prices.at[month, months_ahead + n]) / n for n in (24, 120))
    return long - short


def test_a_forecast_stands_between_its_origin_and_its_outcome(demo, prices):
    found = rows(demo, f"from marts.forecasts where {LIVE} and model = 'dns_ar' and target = '2s10s'")
    slopes = pd.Series({month: slope(prices, month) for month in prices.index})
    np.testing.assert_allclose(found["origin_pct"], slopes[found["origin_month"]])
    np.testing.assert_allclose(found["actual_pct"], slopes.shift(-3)[found["origin_month"]])
    assert found["target_month"].tolist() == later(found["origin_month"], 3).tolist()
    assert found["is_scored"].tolist() == (found["origin_month"] >= "2015").tolist()


def test_bands_start_with_the_model_and_nest_around_the_forecast(demo):
    where = f"{LIVE} and model = 'dns_ar' and target = '5y'"
    bands = rows(demo, f"from marts.forecast_bands where {where}").pivot(index="origin_month", columns="coverage")
    lower, upper = bands["lower_pct"], bands["upper_pct"]
    assert lower[0.8].notna().all()  # no change stands in for its errors until it has its own
    forecast = rows(demo, f"from marts.forecasts where {where}").set_index("origin_month")["forecast_pct"]
    ends = pd.concat([lower[[0.95, 0.8, 0.5]], forecast, upper[[0.5, 0.8, 0.95]]], axis=1).dropna()
    assert np.diff(ends).min() > 0


def test_the_outlook_sets_the_newest_forecast_beside_the_market_and_its_record(demo, prices):
    where = f"{LIVE} and model = 'dns_ar' and target = '2s10s'"
    previous, newest = rows(demo, f"from marts.forecasts where {where} order by origin_month")["forecast_pct"][-2:]
    month = prices.index[-1]
    band = rows(demo, f"from marts.forecast_bands where {where} and coverage = 0.8 order by origin_month").iloc[-1]
    expected = {
        "change_bp": 100 * (newest - slope(prices, month)),
        "forward_pct": slope(prices, month, 3),
        "gap_to_forward_bp": 100 * (newest - slope(prices, month, 3)),
        "revision_bp": 100 * (newest - previous),
        "market_move_bp": 100 * (slope(prices, month) - slope(prices, later(month, -1))),
        "lower_80_pct": band["lower_pct"],
        "upper_80_pct": band["upper_pct"],
        "relative_rmse": value(demo, f"select relative_rmse from marts.accuracy where {where}"),
    }
    found = rows(demo, f"from marts.outlook where {where}").iloc[0]
    assert found[list(expected)].to_dict() == pytest.approx(expected)


def test_revision_parts_add_up(demo):
    key = ["origin_month", "horizon_months", "target"]
    parts = rows(demo, "from marts.revision_parts").groupby(key)["revision_bp"].sum()
    explained = "horizon_months in (1, 3, 6, 12) or origin_month = '2017-12-01'"
    assert_matches(demo, f"from marts.forecast_revisions where model = 'combined' and ({explained})", parts)


def test_drivers_add_up_to_the_forecast_and_to_its_revision(demo, small):
    for db, n_horizons in ((demo, 24), (small, 2)):
        drivers = rows(db, "from marts.forecast_drivers").groupby(["horizon_months", "target"])
        expected = drivers[["contribution_bp", "revision_bp"]].sum().rename(columns={"contribution_bp": "change_bp"})
        assert len(expected) == 13 * n_horizons
        assert_matches(db, "from marts.outlook where model = 'combined'", expected)
    priced = "select *, 100 * (forward_pct - origin_pct) as contribution_bp from marts.outlook where model = 'combined'"
    found = rows(demo, "from marts.forecast_drivers where driver = 'priced_in'").set_index(["horizon_months", "target"])
    assert_matches(demo, priced, found["contribution_bp"])
    assert (
        value(demo, "select max(abs(contribution_bp)) from marts.forecast_drivers where driver_group = 'economy'") > 0
    )


def test_the_newest_term_premium_ends_its_own_history(demo):
    newest = "from marts.term_premia where model = 'acm' and origin_month = '2017-12-01'"
    history = rows(demo, "from marts.term_premium_history where month = origin_month").set_index("maturity_months")
    assert_matches(demo, newest, history["term_premium_pct"])


def test_weights_sum_to_one_and_contributions_to_the_forecast_change(small):
    members = rows(small, "from marts.combination_weights").groupby(["origin_month", "horizon_months", "target"])
    weights = members["weight"].sum(min_count=1).dropna()
    assert [weights.min(), weights.max()] == pytest.approx([1, 1])
    changes = """select *, 100 * (forecast_pct - origin_pct) as contribution_bp from marts.forecasts
        where model = 'combined'"""
    assert_matches(small, changes, members["contribution_bp"].sum())


def test_the_random_walks_par_equivalent_is_the_quoted_par_yield(demo):
    quoted = rows(demo, "select maturity_months, yield_pct from features.closing_quotes where month = '2017-12-01'")
    found = dict(
        rows(
            demo, f"select target, par_equivalent_pct from marts.outlook where {LIVE} and model = 'random_walk'"
        ).to_numpy()
    )
    assert [found[name] for name in ("3m", "6m", "2y", "30y")] == pytest.approx(
        [dict(quoted.to_numpy())[n] for n in (3, 6, 24, 360)]
    )
