"""The daily study's marts against pandas."""

import numpy as np
import pandas as pd
import pytest

from mart_checks import assert_matches, rows


@pytest.fixture(scope="module")
def days(demo):
    return rows(demo, "from marts.daily_actions where not is_next_call order by day")


@pytest.fixture(scope="module")
def changes(demo):
    """The 10-year yield's change up to each day."""
    rates = rows(demo, "select day, ten_year_pct, bill_pct from features.daily_rates order by day").dropna()
    return rates.set_index("day")["ten_year_pct"].diff()


def test_an_action_earns_the_next_days_change(demo, days, changes):
    direction = days["action"].map({"up": 1, "down": -1, "neutral": 0})
    np.testing.assert_allclose(days["outcome_pct"], direction * changes.shift(-1)[days["day"]].to_numpy())
    calls = rows(demo, "from marts.daily_actions where is_next_call")
    assert calls["day"].tolist() == [changes.index[-1]] * 2
    assert calls["outcome_pct"].isna().all()


def test_each_seeds_performance(demo, days):
    outcomes = days.groupby("seed")["outcome_pct"]
    thirds = {seed: np.array_split(outcome.to_numpy(), 3) for seed, outcome in outcomes}
    passes = rows(demo, "from marts.daily_learning_curves").groupby("seed")["test_outcome_pct"]
    expected = pd.DataFrame(
        {
            "n_days": outcomes.size(),
            "lower_pct": outcomes.mean() - 1.96 * outcomes.sem(),
            "upper_pct": outcomes.mean() + 1.96 * outcomes.sem(),
            "improvement_pct": {seed: late.mean() - early.mean() for seed, (early, _, late) in thirds.items()},
            "mean_over_passes_pct": passes.mean(),
            "sd_over_passes_pct": passes.std(),
        }
    )
    assert_matches(demo, "from marts.daily_direction_performance", expected.rename_axis("seed"))


def test_the_summary_averages_seeds_day_by_day_beside_simple_rules(demo, days, changes):
    network = days.groupby("day")["outcome_pct"].mean()
    move = changes.shift(-1)[network.index]
    momentum = np.sign(changes[network.index]) * move
    outcomes = pd.DataFrame(
        {"uniform": network, "always_up": move, "always_down": -move, "neutral": 0.0, "momentum": momentum}
    )
    mean, margin = outcomes.mean(), 1.96 * outcomes.sem()
    expected = pd.DataFrame(
        {
            "n_days": outcomes.count(),
            "lower_pct": mean - margin,
            "upper_pct": mean + margin,
            "differs_from_zero": mean.abs() > margin,
        }
    )
    assert_matches(demo, "from marts.daily_direction_summary", expected.rename_axis("strategy"))
