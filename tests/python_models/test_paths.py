from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from curvehouse_models.evaluation.ranges import Ranges
from curvehouse_models.paths import record
from curvehouse_models.paths.conditioning import Contradiction, condition
from curvehouse_models.paths.dependence import joint_distribution
from curvehouse_models.paths.tables import drawn_paths
from curvehouse_models.walk_forward import NoForecast

MONTHLY = np.array([[1, 0.6, 0.3], [0.6, 1, 0.8], [0.3, 0.8, 1]])
SLOPE = np.array([[0.0, -1, 1]])
WHOLE_MONTHS = np.arange(1.0, 25)


def history(n_months=700):
    return 4 + 0.2 * np.random.default_rng(0).multivariate_normal(np.zeros(3), MONTHLY, n_months).cumsum(axis=0)


def joint_of(horizons=WHOLE_MONTHS, *, slope_size=None, room=np.inf, past=None):
    sizes = [0.1, 0.2, 0.2] if slope_size is None else [0.1, 0.2, 0.2, slope_size]
    return joint_distribution(
        history() if past is None else past,
        horizons,
        forecasts=np.array([3.0, 3.5, 4.0]) + 0.01 * horizons[:, None],
        typical_error=np.outer(np.sqrt(horizons), sizes),
        room=np.full((len(horizons), 3), room),
        legs=SLOPE[:0] if slope_size is None else SLOPE,
    )


def pin(month, weights, n_months=1):
    row = np.zeros((24, 3))
    row[month - n_months : month] = np.divide(weights, n_months)
    return row


def given(joint, pins, values, basis=lambda zero: zero):
    return condition(joint, joint.errors(seed=1), np.array(pins), np.array(values), basis)


@pytest.mark.parametrize("room", [np.inf, 0.2])
def test_each_yields_quantiles_are_its_bands(room):
    joint = joint_of(room=room)
    errors = joint.draw(seed=1) - joint.forecasts
    for probability in (0.025, 0.1, 0.25, 0.5, 0.75, 0.9, 0.975):
        expected = Ranges(joint.typical_error, joint.room).quantile(probability)
        np.testing.assert_allclose(np.quantile(errors, probability, axis=0, method="hazen"), expected, atol=1e-3)
    assert (np.abs(errors.mean(axis=0)).max() < 1e-12) == (room == np.inf)


def test_the_seed_decides_the_draws():
    joint = joint_of()
    assert np.array_equal(joint.draw(seed=1), joint.draw(seed=1))
    assert not np.array_equal(joint.draw(seed=1), joint.draw(seed=2))


@pytest.mark.parametrize("horizons", [WHOLE_MONTHS, 0.2 + np.arange(25), np.array([3.0])])
def test_a_random_walks_dependence_is_recovered(horizons):
    over_time = np.sqrt(np.minimum.outer(horizons, horizons) / np.maximum.outer(horizons, horizons))
    assert np.abs(joint_of(horizons).correlation - np.kron(over_time, MONTHLY)).max() < 0.15


def test_a_lead_is_learnt():
    past = history()
    past[3:, 0] = past[:-3, 1]
    correlation = joint_of(past=past).correlation.reshape(24, 3, 24, 3)
    assert correlation[2, 1, 5, 0] > correlation[2, 0, 5, 1] + 0.3


def test_the_draws_have_that_dependence_and_fat_tails_together():
    joint = joint_of()
    errors = joint.errors(20_000, seed=1).reshape(20_000, -1)
    for first, second in [(0, 2), (1, 71), (34, 35)]:
        tau = stats.kendalltau(errors[:, first], errors[:, second]).statistic
        assert np.sin(np.pi * tau / 2) == pytest.approx(joint.correlation[first, second], abs=0.03)
    assert stats.spearmanr(np.abs(errors[:, 0]), np.abs(errors[:, 71])).statistic > 0.07


@pytest.mark.parametrize("size", [0.08, 0.2])
def test_a_slope_has_the_width_of_its_own_bands(size):
    errors = joint_of(slope_size=size).errors(20_000, seed=1) @ SLOPE[0]
    np.testing.assert_allclose(np.abs(errors).mean(axis=0), size * np.sqrt(WHOLE_MONTHS), rtol=0.04)


def test_a_slope_wider_than_its_legs_allow_leaves_the_yields_whole():
    joint = joint_of(slope_size=1.0)
    np.testing.assert_allclose(np.abs(joint.errors(seed=1)).mean(axis=0), joint.typical_error, rtol=0.01)


def test_a_short_a_gapped_and_a_pegged_history():
    with pytest.raises(NoForecast):
        joint_of(past=history(20))
    past = history(80)
    past[30:40, 2], past[:, 0] = np.nan, 0.1
    assert np.isfinite(joint_of(past=past, slope_size=0.1).draw(seed=1)).all()


def test_a_scenario_matches_the_draws_that_happen_to_meet_it():
    joint = joint_of()
    draws, value = joint.draw(100_000, seed=2), joint.forecasts[5, 0] - 0.3
    near = draws[np.abs(draws[:, 5, 0] - value) < 0.03]
    scenario = given(joint, [pin(6, [1, 0, 0])], [value])
    np.testing.assert_allclose(scenario.central[:12], near.mean(axis=0)[:12], atol=0.04)
    np.testing.assert_allclose(scenario.zero.std(axis=0)[5, 1:], near.std(axis=0)[5, 1:], rtol=0.15)
    assert (scenario.zero.std(axis=0)[:12, :2] < joint.draw(seed=1).std(axis=0)[:12, :2]).all()
    assert scenario.n_as_far / 2000 == pytest.approx(np.mean(draws[:, 5, 0] <= value), abs=0.001)
    assert scenario.n_as_unusual == 2 * scenario.n_as_far


@pytest.mark.parametrize("room", [np.inf, 0.3])
def test_every_path_meets_every_pin_in_another_basis_and_at_the_bound(room):
    def simple_interest(zero):
        return 100 * np.expm1(zero / 100)

    pins, values = [pin(6, [1, 0, 0], 3), pin(12, SLOPE[0]), pin(12, [0, 0, 1])], [2.7, 1.0, 4.5]
    scenario = given(joint_of(room=room), pins, values, simple_interest)
    met = np.einsum("nmk,pmk->np", simple_interest(scenario.zero), pins)
    np.testing.assert_allclose(met, np.broadcast_to(values, met.shape), atol=5e-4)


def test_an_odd_shape_is_unusual_though_its_direction_is_not():
    joint = joint_of(slope_size=0.02)
    scenario = given(joint, [pin(12, [0, 1, 0]), pin(12, [0, 0, 1])], joint.forecasts[11, 1:] + [0, 0.7])
    assert scenario.n_as_far > 200
    assert scenario.n_as_unusual < 10


def test_pins_may_repeat_but_not_contradict_each_other():
    pins = [pin(6, [0, 1, 0]), pin(3, [1, 0, 0]), pin(6, [0, 0, 1]), pin(6, SLOPE[0])]
    assert given(joint_of(), pins, [3.0, 2.0, 4.0, 1.0]).central[5, 1:] == pytest.approx([3, 4])
    with pytest.raises(Contradiction) as refusal:
        given(joint_of(), pins, [3.0, 2.0, 4.0, 0.5])
    assert (refusal.value.pin, refusal.value.others, refusal.value.implied_pct) == (3, [0, 2], pytest.approx(1))


def test_chances_against_a_plain_loop():
    changes = joint_of().errors(40, seed=1)
    found = record.chances(changes, (1, 6))
    for (is_by, row, column, target), share in np.ndenumerate(found):
        horizon, move = (1, 6)[row], record.MOVES_BP[column] / 100
        months = range(horizon) if is_by else [horizon - 1]
        assert share == np.mean([any(path[month, target] / move > 1 for month in months) for path in changes])


def test_the_benchmark_is_centred_on_no_change():
    joint = joint_of()
    latest = joint.forecasts[0]
    model, benchmark = record.chances_with_benchmark(
        replace(joint, forecasts=joint.forecasts + 1), latest, np.eye(3), seed=1
    )
    np.testing.assert_array_equal(benchmark[:, :, :3], benchmark[:, :, :2:-1])
    assert (model[:, :, 3:] > benchmark[:, :, 3:]).all()


def test_the_true_short_path_moves_the_rest_by_its_regression():
    joint = joint_of()
    centre, lower, upper = record.given_one_yield(joint, 0, joint.forecasts[:, 0] + 0.1, np.eye(3), seed=1)[0]
    np.testing.assert_allclose(centre - joint.forecasts[2], [0.1, 0.12, 0.06], atol=0.02)
    assert (upper - lower)[0] == pytest.approx(0, abs=1e-9)


def test_without_a_distribution_the_table_has_its_columns():
    assert drawn_paths([], []).shape == (0, 6)
