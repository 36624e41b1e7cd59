"""The trading marts against plain loops."""

import numpy as np
import pandas as pd
import pytest

from mart_checks import LIVE, assert_matches, later, rows, zero_prices


@pytest.fixture(scope="module")
def prices(demo):
    return zero_prices(demo)


@pytest.mark.parametrize(
    ("target", "legs", "direction"), [("10y", {120: 1}, -1), ("2s10s", {24: 5 / 6, 120: -1 / 6}, 1)]
)
def test_trades(demo, prices, target, legs, direction):
    where = f"{LIVE} and target = '{target}'"
    signal = rows(
        demo,
        f"""select origin_month, forecast_pct - origin_pct as s from marts.forecasts where {where}
        and model = 'dns_ar' order by 1""",
    )
    signal = direction * signal.set_index("origin_month")["s"]
    positions = (signal / signal.rolling(24).std().shift()).clip(-1, 1)["2015":"2017-09"]

    def held(month, months_on):
        return 100 * sum(
            weight * (prices.at[later(month, months_on), n - 3] / prices.at[month, n] - 1) for n, weight in legs.items()
        )

    total = np.array([position * held(month, 3) - 0.02 * abs(position) for month, position in positions.items()])
    rolled = [position * held(month, 0) for month, position in positions.items()]
    excess = total - [
        100 * position * sum(legs.values()) * (1 / prices.at[month, 3] - 1) for month, position in positions.items()
    ]
    trades = rows(
        demo,
        f"from marts.trades where {where} and strategy = 'dns_ar' and return_pct is not null order by origin_month",
    )
    np.testing.assert_allclose(
        trades[["return_pct", "roll_down_pct", "excess_return_pct"]].T, [total, rolled, excess], atol=1e-10
    )
    found = rows(
        demo,
        f"""select annual_return_pct, max_drawdown_pct from marts.trading_performance where {where}
        and strategy = 'dns_ar'""",
    )
    path = np.cumsum([0, *excess]) / 3
    assert found.iloc[0].tolist() == pytest.approx(
        [100 * ((1 + total.mean() / 100) ** 4 - 1), (np.maximum.accumulate(path) - path).max()]
    )


def test_momentum_uses_only_returns_realised_by_the_origin(demo, prices):
    months = pd.date_range("2012-01", "2017-11", freq="MS")
    excess = pd.Series(
        [prices.at[later(m, 1), 23] / prices.at[m, 24] - 1 / prices.at[m, 1] for m in months],
        months + pd.DateOffset(months=1),
    )
    signal = excess.rolling(12).sum()
    found = rows(
        demo,
        f"""select position from marts.trades where {LIVE} and strategy = 'momentum' and target = '2y'
        order by origin_month""",
    )
    np.testing.assert_allclose(found["position"], (signal / signal.rolling(24).std().shift()).clip(-1, 1)["2015":])


def test_performance_summarises_the_closed_trades(demo):
    tasks = rows(demo, f"from marts.trades where {LIVE} and return_pct is not null").groupby(["strategy", "target"])
    parts = ["roll_down_pct", "curve_move_pct", "cost_pct", "excess_return_pct", "carry_pct", "roll_pct"]
    expected = (100 * ((1 + tasks[parts].mean() / 100) ** 4 - 1)).assign(
        n_trades=tasks.size(),
        sharpe=tasks["return_pct"].mean() / tasks["return_pct"].std(),
        annual_excess_sharpe=2 * tasks["excess_return_pct"].mean() / tasks["excess_return_pct"].std(),
        hit_rate_pct=tasks["return_pct"].agg(lambda returns: 100 * (returns > 0).mean()),
    )
    assert_matches(demo, f"from marts.trading_performance where {LIVE}", expected)


@pytest.mark.parametrize(("name", "column"), [("return", "annual_return_pct"), ("curve_move", "curve_move_pct")])
def test_the_league_averages_and_ranks_the_tasks(demo, name, column):
    tasks = rows(demo, "from marts.trading_performance where study = 'live'")
    tasks["rank"] = tasks.groupby(["horizon_months", "target"])[column].rank(method="min", ascending=False)
    strategies = tasks.groupby(["trade_type", "strategy"])
    ranks = strategies["rank"]
    expected = strategies[[column, "excess_return_pct", "annual_excess_sharpe", "max_drawdown_pct"]].mean()
    expected[f"mean_{name}_rank"] = ranks.mean()
    expected[f"median_{name}_rank"] = ranks.median()
    expected[f"{name}_rank"] = ranks.mean().groupby("trade_type").rank(method="min")
    expected[f"n_first_by_{name}"] = ranks.agg(lambda rank: (rank == 1).sum())
    expected[f"n_top_three_by_{name}"] = ranks.agg(lambda rank: (rank <= 3).sum())
    assert_matches(demo, "from marts.trading_league where study = 'live'", expected)


def test_todays_positions_are_the_newest_trades_in_words(demo):
    newest = rows(demo, "from marts.trades where origin_month = '2017-12-01'")
    expected = newest.set_index(["strategy", "horizon_months", "target"])[["position", "carry_pct", "roll_pct"]]
    assert_matches(demo, "from marts.trading_positions", expected)
    words = rows(
        demo, "select distinct trade_type, sign(position), direction from marts.trading_positions where position != 0"
    )
    assert set(words.itertuples(index=False, name=None)) == {
        ("duration", 1, "long"),
        ("duration", -1, "short"),
        ("slope", 1, "steepener"),
        ("slope", -1, "flattener"),
    }
