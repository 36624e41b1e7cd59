"""The trading marts against plain loops."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from curvehouse.store.connections import writing
from curvehouse.store.dbt import Builder
from mart_checks import LIVE, assert_matches, later, rms, rows, zero_prices
from support import value


@pytest.fixture(scope="module")
def prices(demo):
    return zero_prices(demo)


@pytest.fixture(scope="module")
def paper(demo, tmp_path_factory):
    """The demo's forecasts, traded by the paper's rule."""
    folder = tmp_path_factory.mktemp("paper")
    db = Path(shutil.copy(demo, folder / "paper.duckdb"))
    with writing(db) as connection:
        connection.execute("update results.studies set definition = replace(definition, 'trailing', 'fixed')")
        Builder(db, folder).run(["run", "--select", "int_traded_cells+"])
    return db


def forecasts(db, target):
    found = rows(db, f"from marts.forecasts where {LIVE} and model = 'dns_ar' and target = '{target}'")
    return found.set_index("origin_month").sort_index()


def expected_trades(prices, positions, legs):
    """Three-month trades in ``legs``, which maps maturities at entry to notionals."""
    total = sum(100 * notional * (prices[n - 3].shift(-3) / prices[n] - 1) for n, notional in legs.items())
    rolled = sum(100 * notional * (prices[n - 3] / prices[n] - 1) for n, notional in legs.items())
    cash = 100 * sum(legs.values()) * (1 / prices[3] - 1)
    trades = {
        "position": positions,
        "return_pct": positions * total - 0.02 * positions.abs(),
        "roll_down_pct": positions * rolled,
        "excess_return_pct": positions * (total - cash) - 0.02 * positions.abs(),
    }
    return pd.DataFrame(trades).loc[positions.index].rename_axis("origin_month")


@pytest.mark.parametrize(
    ("target", "legs", "direction"), [("10y", {120: 1}, -1), ("2s10s", {24: 5 / 6, 120: -1 / 6}, 1)]
)
def test_the_papers_rule_scales_a_forecast_change_by_its_size_before_the_first_trade(
    paper, prices, target, legs, direction
):
    signal = direction * forecasts(paper, target).eval("forecast_pct - origin_pct")
    positions = (signal["2015":] / signal["2013":"2014"].std()).clip(-1, 1)
    sql = f"from marts.trades where {LIVE} and strategy = 'dns_ar' and target = '{target}'"
    assert_matches(paper, sql, expected_trades(prices, positions, legs))


@pytest.mark.parametrize(
    ("target", "weights", "legs", "duration"),
    [("10y", {120: 1}, {123: 1}, -10), ("2s10s", {24: -1, 120: 1}, {27: 5 / 6, 123: -1 / 6}, 5 / 3)],
)
def test_a_position_is_the_expected_sharpe_ratio_known_at_its_origin(demo, prices, target, weights, legs, duration):
    level = sum(-1200 * weight * np.log(prices[n]) / n for n, weight in weights.items())
    forward = sum(1200 * weight * np.log(prices[3] / prices[n + 3]) / n for n, weight in weights.items())
    promised = (duration * (forecasts(demo, target)["forecast_pct"] - forward)).dropna()
    earned = sum(
        100 * notional * np.log(prices[n - 3].shift(-3) / prices[n] * prices[3]) for n, notional in legs.items()
    )
    positions, expected, risks = {}, {}, {}
    for month in promised["2015":].index:
        known = promised[: later(month, -3)]
        kept_share = np.linalg.lstsq(known.to_frame(), earned[known.index])[0][0]
        edge = max(abs(np.clip(kept_share, 0, 1) * promised[month]) - 0.02, 0)
        risk = abs(duration) * rms(level[:month].diff()[-36:]) * np.sqrt(3)
        size = min(2 * edge / risk, 1)
        positions[month], expected[month], risks[month] = np.sign(promised[month]) * size, size * edge, size * risk
    trades = expected_trades(prices, pd.Series(positions), legs)
    trades = trades.assign(
        expected_excess_pct=expected, risk_pct=risks, return_per_bp_pct=trades["position"] * duration / 100
    )
    assert trades["position"].nunique() > 5
    assert_matches(demo, f"from marts.trades where {LIVE} and strategy = 'dns_ar' and target = '{target}'", trades)


def test_a_forecast_equal_to_the_forward_is_flat(demo):
    assert rows(demo, "select distinct position from marts.trades where strategy = 'forward'")["position"].tolist() == [
        0
    ]


def test_a_study_of_the_whole_curve_trades_three_yields_and_the_slopes(demo):
    targets = rows(demo, "from marts.trading_positions where study = 'live'")["target"]
    assert set(targets) == {"2y", "10y", "30y", "2s10s", "2s30s", "5s30s"}


def test_open_trades_are_marked_to_market_every_month(demo, prices):
    where = f"{LIVE} and strategy = 'momentum' and target = '10y'"
    positions = rows(demo, f"from marts.trades where {where}").set_index("origin_month")["position"]

    def gain(entry, month):
        age = min(len(prices[entry:month]) - 1, 3)
        mark = later(entry, age)
        bond = prices.at[mark, 123 - age] / prices.at[entry, 123]
        bill = (prices.at[mark, 3 - age] if age < 3 else 1) / prices.at[entry, 3]
        return 100 * positions[entry] * (bond - bill) - (0.02 if age == 3 else 0.01) * abs(positions[entry])

    months = prices["2015-02":].index.rename("target_month")
    path = pd.Series([sum(gain(entry, m) for entry in positions.index if entry < m) / 3 for m in months], months)
    expected = pd.DataFrame({"cumulative_excess_pct": path, "drawdown_pct": path.cummax().clip(lower=0) - path})
    assert_matches(demo, f"from marts.trading_cumulative where {where}", expected)
    worst = value(demo, f"select max_drawdown_pct from marts.trading_performance where {where}")
    assert worst == pytest.approx(expected["drawdown_pct"].max())


def test_momentum_uses_only_returns_realised_by_the_origin(demo, prices):
    signal = (prices[24] / prices[25].shift() - 1 / prices[1].shift()).rolling(12).sum().rename_axis("origin_month")
    positions = (signal / signal.rolling(24).std().shift()).clip(-1, 1)["2015":].rename("position")
    assert_matches(demo, f"from marts.trades where {LIVE} and strategy = 'momentum' and target = '2y'", positions)


def test_performance_summarises_the_closed_trades(demo):
    tasks = rows(demo, f"from marts.trades where {LIVE} and return_pct is not null").groupby(["strategy", "target"])
    parts = ["roll_down_pct", "curve_move_pct", "cost_pct", "excess_return_pct", "carry_pct", "roll_pct"]
    expected = (100 * ((1 + tasks[parts].mean() / 100) ** 4 - 1)).assign(
        n_trades=tasks.size(),
        sharpe=tasks["return_pct"].mean() / tasks["return_pct"].std(),
        annual_excess_sharpe=2 * tasks["excess_return_pct"].mean() / tasks["excess_return_pct"].std(),
        hit_rate_pct=tasks["return_pct"].agg(lambda returns: 100 * (returns[returns != 0] > 0).mean()),
        annual_return_pct=100 * ((1 + tasks["return_pct"].mean() / 100) ** 4 - 1),
        mean_size=tasks["position"].agg(lambda positions: positions.abs().mean()),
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
