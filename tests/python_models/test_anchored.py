import numpy as np
import pytest
from sklearn.linear_model import Ridge

from curvehouse_models.forecasters import anchored
from curvehouse_models.macro.activity import RELEASES

HORIZONS = range(1, 25)


def history(n_months=150, level=8.0):
    rng = np.random.default_rng(0)
    yields = level + np.cumsum(rng.normal(0, 0.2, (n_months, 3)), axis=0)
    forwards = yields + np.multiply.outer(HORIZONS, rng.normal(0.02, 0.03, yields.shape))
    return yields, forwards, rng.normal(0, 0.25, (n_months, 5))


def by_plain_loop(values, forwards, signal, horizon):
    """The market, risk premium and momentum drivers, and the coefficient on activity."""
    squares = np.diff(values, prepend=np.nan) ** 2
    implied = forwards - values
    rows, volatility = {}, {}
    for t in range(len(values)):
        seen = np.flatnonzero(np.isfinite(squares[: t + 1]))
        if len(seen):
            volatility[t] = max(np.sqrt(np.average(squares[seen], weights=0.5 ** ((t - seen) / 6))), 0.05)
            premium = np.nanmean([implied[s] / volatility[s] for s in volatility]) * volatility[t]
            momentum = np.nan_to_num(values[t] - values[t - 1])
            rows[t] = [implied[t] - premium, momentum, signal[t]]
    used = [t for t in rows if t + horizon < len(values) and np.isfinite(values[t + horizon] - values[t])]
    x = np.array([rows[t] for t in used])
    y = np.array([values[t + horizon] - values[t] for t in used])
    weights = np.array([1 / volatility[t] for t in used])
    size = np.sqrt(weights @ x**2)
    ridge = Ridge(0.5 + 10 * horizon / len(used), fit_intercept=False).fit(x / size, y - 0.5 * x[:, 0], weights)
    slopes = ridge.coef_ / size + [0.5, 0, 0]
    now = rows[len(values) - 1]
    return implied[-1], slopes[0] * now[0] - implied[-1], slopes[1] * now[1], slopes[2]


@pytest.mark.parametrize("horizon", [1, 7, 24])
def test_drivers_match_a_library_ridge_across_gaps_and_a_late_start(horizon):
    yields, forwards, activity = history()
    yields[60:75, 1] = yields[:90, 2] = np.nan
    drivers = anchored.forecast(yields, forwards, HORIZONS, lowest_pct=0, activity=activity).drivers
    for k in range(3):
        *parts, slope = by_plain_loop(yields[:, k], forwards[horizon - 1, :, k], activity.sum(axis=1), horizon)
        found = [drivers[name][horizon - 1, k] for name in anchored.DRIVERS]
        assert found == pytest.approx([*parts, *(slope * activity[-1]), 0], abs=1e-9)


def test_a_maturity_is_forecast_the_same_to_the_bit_whatever_is_beside_it():
    yields, forwards, activity = history()
    together = anchored.forecast(yields, forwards, HORIZONS, lowest_pct=0, activity=activity)
    alone = anchored.forecast(yields[:, [1]], forwards[..., [1]], HORIZONS, lowest_pct=0, activity=activity)
    np.testing.assert_array_equal(alone.changes[:, 0], together.changes[:, 1])


def test_a_horizon_is_forecast_the_same_whatever_others_are_asked_for():
    yields, forwards, activity = history()
    every = anchored.forecast(yields, forwards, HORIZONS, lowest_pct=0, activity=activity)
    two = anchored.forecast(yields, forwards[[2, 11]], [3, 12], lowest_pct=0, activity=activity)
    np.testing.assert_array_equal(two.changes, every.changes[[2, 11]])


@pytest.mark.parametrize(("level", "lowest", "deepest_fall"), [(0.2, 0.1, -0.1), (-0.3, -0.7, -0.2), (-0.7, -0.7, 0)])
def test_a_forecast_falls_at_most_halfway_to_the_bound_and_its_drivers_still_add_up(level, lowest, deepest_fall):
    yields, forwards, activity = history()
    shift = level - yields[-1]
    forwards[0] = np.vstack([yields[1:], yields[-1] - 5])  # always right so far, and now pricing a plunge
    result = anchored.forecast(yields + shift, forwards + shift, HORIZONS, lowest_pct=lowest, activity=activity)
    np.testing.assert_allclose(result.changes[0], deepest_fall, atol=1e-12)
    np.testing.assert_array_equal(sum(result.drivers.values()), result.changes)


def test_without_macro_data_it_forecasts_from_sixty_months_and_the_economy_adds_nothing():
    yields, forwards, _ = history(60)
    result = anchored.forecast(yields, forwards, HORIZONS, lowest_pct=0)
    assert np.isfinite(result.changes).all()
    assert not any(result.drivers[name].any() for name in RELEASES.values())


def test_activity_is_aligned_at_the_origin_whenever_it_starts():
    yields, forwards, activity = history()
    activity[:40] = 0
    same, shorter, longer = (
        anchored.forecast(yields, forwards, HORIZONS, lowest_pct=0, activity=given).changes
        for given in (activity, activity[40:], np.vstack([np.ones((9, 5)), activity]))
    )
    np.testing.assert_array_equal(shorter, same)
    np.testing.assert_array_equal(longer, same)


def test_a_withdrawn_maturity_has_no_forecast_and_a_new_or_pegged_one_stays_put():
    yields, forwards, activity = history()
    yields[-1, 0] = yields[:-1, 1] = np.nan
    yields[:, 2] = forwards[..., 2] = 0.1
    changes = anchored.forecast(yields, forwards, HORIZONS, lowest_pct=0, activity=activity).changes
    assert np.isnan(changes[:, 0]).all()
    np.testing.assert_allclose(changes[:, 1:], 0, atol=1e-12)
