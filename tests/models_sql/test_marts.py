"""The marts' arithmetic against plain loops and libraries."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import brier_score_loss, roc_auc_score

from curvehouse_models.evaluation.comparison import diebold_mariano
from support import assert_same, query, value

LIVE = "study = 'live' and horizon_months = 3"


@pytest.fixture(scope="module")
def price(demo):
    yields = query(
        demo,
        "pivot (select month, maturity_months, yield_pct from marts.yields) on maturity_months using first(yield_pct)",
    )
    yields = yields.set_index("month")
    return lambda month, maturity: np.exp(-yields.loc[month, str(maturity)] * maturity / 1200)


def later(month, months):
    return month + pd.DateOffset(months=months)


def test_every_mart_and_column_has_a_comment_and_every_mart_has_rows(demo):
    columns = query(demo, "select table_name, comment from duckdb_columns() where schema_name = 'marts'")
    assert columns["comment"].str.len().gt(3).all()
    empty = {mart for mart in columns["table_name"].unique() if query(demo, f'from marts."{mart}" limit 1').empty}
    assert empty == {"forest_tuning", "gdp_signals", "pso_vs_fixed"}  # no tuning, real-time GDP or swarm here


def test_the_macro_mart_shows_what_the_models_read(small):
    assert_same(
        *(query(small, f"from {table} order by all") for table in ("marts.macro", "features.macro_transformed"))
    )


def test_accuracy_and_bands(demo):
    where = f"{LIVE} and model = 'dns_ar' and target = '5y'"
    rows = query(
        demo, f"from marts.forecasts where {where} and origin_month >= '2015-01-01' order by origin_month"
    ).dropna(subset="actual_pct")
    own, walk = rows["actual_pct"] - rows["forecast_pct"], rows["actual_pct"] - rows["origin_pct"]
    found = (
        query(demo, f"select n_forecasts, relative_rmse, dm_p_value from marts.accuracy where {where}").iloc[0].tolist()
    )
    assert found == pytest.approx(
        [33, np.sqrt((own**2).sum() / (walk**2).sum()), diebold_mariano((walk**2 - own**2).to_numpy(), 3).p_value]
    )
    bands = query(demo, f"from marts.forecast_bands where {where} and coverage = 0.8 order by origin_month")
    assert bands["lower_pct"].isna().sum() == 23 + 3
    both = rows.merge(bands, on="origin_month")
    misses = (both["lower_pct"] - both["actual_pct"]).clip(lower=0) + (both["actual_pct"] - both["upper_pct"]).clip(
        lower=0
    )
    found = query(
        demo, f"select actual_coverage, interval_score_pct from marts.band_coverage where {where} and coverage = 0.8"
    )
    assert found.iloc[0].tolist() == pytest.approx(
        [(misses == 0).mean(), (both["upper_pct"] - both["lower_pct"] + 10 * misses).mean()]
    )


def test_revision_parts_add_up_and_weights_sum_to_one(demo):
    gaps = """select max(abs(parts - revision_bp)) from (from marts.forecast_revisions where model = 'combined') join
        (select origin_month, horizon_months, target, sum(revision_bp) as parts from marts.revision_parts group by all)
        using (origin_month, horizon_months, target)"""
    assert value(demo, gaps) < 1e-9
    sums = """select sum(weight) from marts.combination_weights where weight is not null group by origin_month,
        horizon_months, target"""
    np.testing.assert_allclose(query(demo, sums), 1)


def test_the_random_walks_par_equivalent_is_the_quoted_par_yield(demo):
    quoted = query(demo, "select maturity_months, yield_pct from features.closing_quotes where month = '2017-12-01'")
    found = dict(
        query(
            demo, f"select target, par_equivalent_pct from marts.outlook where {LIVE} and model = 'random_walk'"
        ).to_numpy()
    )
    assert [found[name] for name in ("3m", "6m", "2y", "30y")] == pytest.approx(
        [dict(quoted.to_numpy())[n] for n in (3, 6, 24, 360)]
    )


@pytest.mark.parametrize(
    ("target", "legs", "direction"), [("10y", {120: 1}, -1), ("2s10s", {24: 5 / 6, 120: -1 / 6}, 1)]
)
def test_trades(demo, price, target, legs, direction):
    where = f"{LIVE} and target = '{target}'"
    signal = query(
        demo,
        f"""select origin_month, forecast_pct - origin_pct as s from marts.forecasts where {where}
        and model = 'dns_ar' order by 1""",
    )
    signal = direction * signal.set_index("origin_month")["s"]
    positions = (signal / signal.rolling(24).std().shift()).clip(-1, 1)["2015":"2017-09"]

    def held(month, months_on):
        return 100 * sum(
            weight * (price(later(month, months_on), n - 3) / price(month, n) - 1) for n, weight in legs.items()
        )

    total = np.array([position * held(month, 3) - 0.02 * abs(position) for month, position in positions.items()])
    rolled = [position * held(month, 0) for month, position in positions.items()]
    excess = total - [
        100 * position * sum(legs.values()) * (1 / price(month, 3) - 1) for month, position in positions.items()
    ]
    trades = query(
        demo,
        f"from marts.trades where {where} and strategy = 'dns_ar' and return_pct is not null order by origin_month",
    )
    np.testing.assert_allclose(
        trades[["return_pct", "roll_down_pct", "excess_return_pct"]].T, [total, rolled, excess], atol=1e-10
    )
    found = query(
        demo,
        f"""select annual_return_pct, max_drawdown_pct from marts.trading_performance where {where}
        and strategy = 'dns_ar'""",
    )
    path = np.cumsum([0, *excess]) / 3
    assert found.iloc[0].tolist() == pytest.approx(
        [100 * ((1 + total.mean() / 100) ** 4 - 1), (np.maximum.accumulate(path) - path).max()]
    )


def test_momentum_uses_only_returns_realised_by_the_origin(demo, price):
    months = pd.date_range("2012-01", "2017-11", freq="MS")
    excess = pd.Series(
        [price(later(m, 1), 23) / price(m, 24) - 1 / price(m, 1) for m in months], months + pd.DateOffset(months=1)
    )
    signal = excess.rolling(12).sum()
    found = query(
        demo,
        f"""select position from marts.trades where {LIVE} and strategy = 'momentum' and target = '2y'
        order by origin_month""",
    )
    np.testing.assert_allclose(found["position"], (signal / signal.rolling(24).std().shift()).clip(-1, 1)["2015":])


def test_a_real_time_macro_outcome_takes_both_ends_from_its_first_vintage(demo):
    row = query(
        demo, "from marts.macro_forecasts where is_real_time and model = 'fm' and origin_month = '2016-03-01'"
    ).iloc[0]
    assert [f"{row[name]:%Y-%m}" for name in ("macro_vintage_month", "data_month", "actual_vintage_month")] == [
        "2016-02",
        "2016-01",
        "2016-05",
    ]
    levels = query(
        demo, "select value from marts.macro where vintage_month = '2016-05-01' and series = 'INDPRO' order by month"
    )["value"]
    assert row["actual"] == pytest.approx(np.log(levels.iloc[-1] / levels.iloc[-4]) / 3)
    twins = """select max(forecast) - min(forecast) from marts.macro_forecasts where horizon_months = 1
        group by model, target, origin_month"""
    assert query(demo, twins).to_numpy().max() == 0


def test_bond_returns_and_the_investor(demo, price):
    where = "model = 'lf010' and maturity_months = 60 and horizon_months = 3"
    months = pd.date_range("1998-01", "2017-09", freq="MS")
    returns = pd.Series([100 * np.log(price(later(m, 3), 57) / price(m, 60) * price(m, 3)) for m in months], months)
    actual, mean = returns["2016-10":], returns.expanding().mean().shift(3)["2016-10":]
    forecast = query(demo, f"select forecast_pct from marts.bond_return_forecasts where {where} order by origin_month")[
        "forecast_pct"
    ][:12]
    r2 = 100 * (1 - ((actual - forecast.to_numpy()) ** 2).sum() / ((actual - mean) ** 2).sum())
    assert value(
        demo, f"select r2_os_pct from marts.bond_return_accuracy where {where} and period = 'all'"
    ) == pytest.approx(r2)
    where += " and risk_aversion = 3 and weight_bounds = '-1 to 2'"
    weights = query(
        demo, f"select weight, historical_weight from marts.bond_weights where {where} order by origin_month"
    ).to_numpy()[:12]
    wealth = (1 + weights * np.expm1(actual.to_numpy() / 100)[:, None]) / np.array(
        [[price(m, 3)] for m in actual.index]
    )
    gain = 400 * (np.divide(*(wealth**-2).sum(axis=0)) ** -0.5 - 1)
    sql = f"""select certainty_equivalent_pct from marts.bond_investor where {where} and period = 'all'
        and benchmark = 'historical_mean'"""
    assert value(demo, sql) == pytest.approx(gain)
    assert -1 <= weights.min() <= weights.max() <= 2


def test_recession_scores(demo):
    where = "study = 'cycle_small' and model = 'spread_full_sample'"
    rows = (
        query(demo, f"select is_recession, probability from marts.recession_probability where {where} and is_scored")
        .dropna()
        .astype(float)
    )
    found = (
        query(demo, f"select auc, brier_score from marts.recession_accuracy where {where} and period = 'all'")
        .iloc[0]
        .tolist()
    )
    assert found == pytest.approx([roc_auc_score(*rows.to_numpy().T), brier_score_loss(*rows.to_numpy().T)])
