import numpy as np
import pytest
from scipy import stats

from curvehouse_models.evaluation.ranges import COVERAGES, Ranges, lower_bounds, ranges

HORIZONS = [1, 12]


def record(n_months=140, n_targets=2):
    rng = np.random.default_rng(0)
    values = 5 + np.cumsum(rng.normal(0, 0.2, (n_months, n_targets)), axis=0)
    forecasts = values + rng.normal(0, 0.2, (len(HORIZONS), *values.shape))
    forecasts[:, :50] = forecasts[:, 70:74, 0] = values[70:74, 0] = np.nan
    return values, forecasts


def unbounded(values, forecasts):
    return ranges(values, forecasts, HORIZONS, bounds=np.full_like(values, -np.inf))


def discounted_mean(values, half_life):
    seen = np.flatnonzero(np.isfinite(values))
    return np.average(values[seen], weights=0.5 ** (-seen / half_life))


@pytest.mark.parametrize("i", [0, 1])
def test_the_typical_error_matches_a_plain_loop(i):
    values, forecasts = record()
    y, horizon = values[:, 0], HORIZONS[i]
    centres = np.concatenate([y[:50], forecasts[i, 50:, 0]])

    def scale(t):
        recent, long_run = (discounted_mean(np.diff(y[: t + 1]) ** 2, months) for months in (6, 120))
        variance = sum(long_run + 0.95**ahead * (recent - long_run) for ahead in range(horizon))
        return np.sqrt(variance + (centres[t] - y[t]) ** 2)

    sizes = np.array([abs(y[t + horizon] - centres[t]) / scale(t) for t in range(1, len(y) - horizon)])
    count = np.isfinite(sizes).sum()
    size = (count * discounted_mean(np.minimum(sizes, 10), 120) + 5 * horizon * 0.8) / (count + 5 * horizon)
    assert unbounded(values, forecasts).typical_error[i, -1, 0] == pytest.approx(size * scale(len(y) - 1))


def test_a_row_depends_only_on_earlier_rows_and_its_own_column_to_the_bit():
    values, forecasts = record()
    whole = unbounded(values, forecasts).typical_error
    for end in (5, 30, 72, 139):
        cut = unbounded(values[:end, :1], forecasts[:, :end, :1]).typical_error
        np.testing.assert_array_equal(cut, whole[:, :end, :1])


def test_there_is_no_range_before_24_errors_or_without_a_value():
    known = np.isfinite(unbounded(*record()).typical_error[..., 0])
    assert known.argmax(axis=1).tolist() == [25, 36]
    assert not known[:, 70:74].any()


@pytest.mark.parametrize("coverage", COVERAGES)
def test_bands_hold_their_share_of_a_fat_tailed_random_walk(coverage):
    values = np.cumsum(np.random.default_rng(0).standard_t(5, (600, 40)), axis=0)
    nothing = np.full((len(HORIZONS), *values.shape), np.nan)
    below, above = unbounded(values, nothing).distances(coverage)
    for i, horizon in enumerate(HORIZONS):
        errors = values[100 + horizon :] - values[100:-horizon]
        held = (errors >= -below[i, 100:-horizon]) & (errors <= above[i, 100:-horizon])
        assert held.mean() == pytest.approx(coverage, abs=0.04)


def test_quantiles_are_students_t_above_the_bound_and_a_quarter_of_the_pace_below():
    spread = stats.t(5).ppf(0.9) / stats.t(5).expect(abs)
    below, above = Ranges(typical_error=np.ones(3), room=np.array([np.inf, 0.2, 0])).distances(0.8)
    assert above == pytest.approx([spread] * 3)
    assert below == pytest.approx([spread, 0.2 + (spread - 0.2) / 4, spread / 4])


def test_the_bound_is_zero_until_yields_have_been_lower_and_slopes_have_none():
    bounds = lower_bounds(np.array([np.nan, 1, -0.4, np.nan, 2]), [True, False])
    assert bounds[:, 0].tolist() == [0, 0, -0.4, -0.4, -0.4]
    assert np.isneginf(bounds[:, 1]).all()


def test_room_runs_from_the_forecast_to_the_bound():
    values, forecasts = record()
    forecasts[:, -1] = [0.3, -0.5]
    room = ranges(values, forecasts, HORIZONS, bounds=np.full_like(values, -0.1)).room
    assert room[0, -1] == pytest.approx([0.4, 0])
