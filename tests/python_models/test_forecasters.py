"""What each forecaster computes. That none looks ahead is tested on a warehouse, in flows/test_look_ahead.py."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from curvehouse_models.arrays import lagged
from curvehouse_models.curves.history import CurveHistory
from curvehouse_models.curves.svensson import loadings
from curvehouse_models.curves.targets import with_spreads
from curvehouse_models.forecasters.combination import Combination
from curvehouse_models.forecasters.factors import at_decays
from curvehouse_models.forecasters.registry import BUILT_IN
from curvehouse_models.forecasters.tuning import best_split_rules
from curvehouse_models.walk_forward import NoForecast, Panel, Window, known_vintage
from defaults import MATURITIES, TARGETS

DECAYS = np.array([0.0609])
DESIGN = loadings(np.array(list(MATURITIES.values()), dtype=float), DECAYS)
WINDOW = Window(150, 60)


def history(values, implied=0.0):
    changes = np.vstack([values[3:] - values[:-3], np.full((3, 13), np.nan)])
    return CurveHistory(
        TARGETS, values, {3: changes}, {3: values + implied}, Panel(0, TARGETS, lagged(values, range(6)))
    )


@pytest.fixture
def factors():
    return np.random.default_rng(0).normal(0, 0.3, (200, 3)).cumsum(axis=0)


def test_the_window_is_the_origin_and_the_months_before_with_unrealised_labels_blank(factors):
    values = with_spreads(TARGETS, factors @ DESIGN.T)
    known = history(values).known_at(179, WINDOW)
    np.testing.assert_array_equal(known.values, values[30:180])
    assert np.isfinite(known.changes[3]).all(axis=1).tolist() == [True] * 147 + [False] * 3
    with pytest.raises(NoForecast, match="60 months"):
        history(values).known_at(58, WINDOW)


@pytest.mark.parametrize(
    ("origin", "vintage"), [(10, None), (11, 10), (12, 11), (20, 11), (21, 20), (32, 20), (33, None)]
)
def test_an_origin_knows_the_newest_earlier_vintage_unless_it_is_over_a_year_old(origin, vintage):
    assert known_vintage([10, 11, 20], origin) == vintage


def test_factor_autoregressions_match_least_squares_on_levels(factors):
    yields = factors @ DESIGN.T + np.linspace(-0.1, 0.1, 10)
    known = replace(history(with_spreads(TARGETS, yields)).known_at(199, WINDOW), factors=factors[50:], decays=DECAYS)
    ahead = [np.polyval(np.polyfit(f[:-3], f[3:], 1), f[-1]) for f in factors[50:].T]
    np.testing.assert_allclose(
        BUILT_IN["dns_ar"].forecast(known, 3, seed=0).values_pct, with_spreads(TARGETS, DESIGN @ ahead)
    )
    anchored = BUILT_IN["dnss_ar_anchored"].forecast(known, 3, seed=0).values_pct
    np.testing.assert_allclose(anchored[:10], DESIGN @ ahead + np.linspace(-0.1, 0.1, 10))


def test_a_constant_premium_is_removed_and_an_informative_forward_is_used(factors):
    values = with_spreads(TARGETS, factors @ DESIGN.T)
    known = history(values, implied=0.4).known_at(190, WINDOW)
    np.testing.assert_allclose(BUILT_IN["forward_less_premium"].forecast(known, 3, seed=0).values_pct, values[190])
    truth = history(values).changes[3]
    change = (
        BUILT_IN["forward_momentum"].forecast(history(values, truth).known_at(190, WINDOW), 3, seed=0).values_pct
        - values[190]
    )
    assert 0.5 < change @ truth[190] / (truth[190] @ truth[190]) < 0.8


def test_a_macro_forest_finds_a_planted_signal_and_names_it():
    rng = np.random.default_rng(0)
    macro = rng.normal(size=(200, 8, 3))
    macro[:100, 7] = np.nan  # a series that starts late must cost no rows
    known = history(rng.normal(size=(200, 13))).known_at(199, Window(200, 60))
    known = replace(
        known, macro=Panel(0, tuple("abcdefgh"), macro), changes={3: known.changes[3] * 0 + np.sign(macro[:, [2], 0])}
    )
    model = replace(BUILT_IN["direct_rf_x"], split_rules={"10y": "2P/3"})
    forecast = model.forecast(known, 3, seed=0)
    assert len(model.problem(known, 3).labels) == 200 - 5 - 3
    assert (forecast.values_pct - known.values[-1])[7] * np.sign(macro[-1, 2, 0]) > 0.8
    assert max(forecast.importance["10y"].items(), key=lambda item: item[1])[0] == "c"


class TestCombination:
    rng = np.random.default_rng(0)
    actual, noise = rng.normal(size=300), rng.normal(size=(300, 2))

    def test_weights_are_equal_among_present_members_until_24_errors_are_realised(self):
        predicted = np.column_stack([self.actual, self.noise])[:24]
        predicted[-1, 2] = np.nan
        assert Combination().weights(predicted, np.append(self.actual[:23], np.nan), 1).tolist() == [0.5, 0.5, 0]

    def test_weight_moves_to_the_skilled_member(self):
        weights = Combination().weights(
            np.column_stack([self.actual + 0.3 * self.noise[:, 0], self.noise[:, 1]]), self.actual, 1
        )
        assert weights[0] > 0.8 > 0.1 > weights[1] > 0
        assert weights.sum() <= 1 + 1e-12

    def test_without_skill_weight_moves_to_the_random_walk(self):
        assert Combination().weights(self.noise, self.actual, 1).sum() < 0.3


def test_factors_with_moving_decays_are_taken_again_at_the_origins_decays():
    """Each month's own betas belong to its own loadings, and a series of them means nothing."""
    betas, decays = np.random.default_rng(0).normal(size=(200, 4)), np.array([0.08, 0.02])
    yields = betas @ loadings(np.array(list(MATURITIES.values()), dtype=float), decays).T
    known = history(with_spreads(TARGETS, yields)).known_at(199, WINDOW)
    np.testing.assert_allclose(at_decays(known, "dnss_pso", decays).factors, betas[50:], atol=1e-9)
    assert at_decays(known, "dnss", decays) is known


def test_the_rule_with_the_least_error_is_chosen_and_a_tie_goes_to_fewer_columns():
    rows = [("2y", "third", 9, 5), ("2y", "root", 4, -5), ("10y", "root", 3, 2), ("10y", "third", 9, -1)]
    errors = pd.DataFrame(rows, columns=["response", "split_rule", "columns_per_split", "error"])
    assert best_split_rules(errors) == {"2y": "root", "10y": "third"}
