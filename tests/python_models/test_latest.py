from dataclasses import replace
from datetime import date

import numpy as np
import pytest

from curvehouse_models.curves.history import HORIZONS, WholeHistory
from curvehouse_models.curves.targets import with_spreads
from curvehouse_models.forecasters.anchored_targets import AnchoredTargets
from curvehouse_models.latest.close import BASES, Close, Pricer, share_left
from curvehouse_models.latest.forecast import Past, forecast_from
from curvehouse_models.walk_forward import month_index

TARGETS, KEYS = ("3m", "2y", "10y", "2s10s"), np.array([3, 24, 120])
MAY = month_index("2026-05")
RANDOM = np.random.default_rng(0)
LEVEL, SLOPE = (np.array([4, 1]) + RANDOM.normal(0, 0.15, (150, 2)).cumsum(axis=0)).T
CURVES = LEVEL[:, None] + np.outer(SLOPE, 1 - np.exp(-np.arange(1, 361) / 40))
RELEASES = 100 + RANDOM.normal(0.1, 0.3, (150, 5)).cumsum(axis=0)
TYPICAL = 0.15 * np.sqrt(np.outer(HORIZONS, np.ones(4)))


def past(curves, month):
    forwards = [((h + KEYS) * curves[:, h + KEYS - 1] - h * curves[:, [h - 1]]) / KEYS for h in HORIZONS]
    values, forwards = with_spreads(TARGETS, curves[:, KEYS - 1]), with_spreads(TARGETS, np.array(forwards))
    return Past(month, WholeHistory(TARGETS, values, forwards, curves.min(axis=1)), TYPICAL, curves[-61:])


def in_june(left, curve, **more):
    return forecast_from(Close(date(2026, 6, 15), left, curve, **more), past(CURVES[:-1], MAY), RELEASES[:-1])


def month_end_forecasts(curves, releases):
    model = AnchoredTargets(past(curves, MAY).history, releases)
    return np.array([model.values(horizon) for horizon in HORIZONS])


def test_a_month_s_close_gives_the_month_end_forecast_and_bands():
    latest = forecast_from(Close(date(2026, 6, 30), 0.0, CURVES[-1]), past(CURVES, MAY + 1), RELEASES)
    assert (latest.forecasts("zero") == month_end_forecasts(CURVES, RELEASES)).all()
    assert latest.zero_ranges.typical_error == pytest.approx(TYPICAL, abs=1e-15)
    assert latest.target_months.tolist() == [MAY + 1 + horizon for horizon in HORIZONS]


def test_the_forecast_leaves_one_month_end_and_reaches_the_next_without_a_jump():
    start, end = in_june(1 - 1e-9, CURVES[-2]), in_june(1e-9, CURVES[-1])
    assert start.target_months.tolist() == end.target_months.tolist() == list(range(MAY + 1, MAY + 26))
    assert start.forecasts("zero")[:24] == pytest.approx(month_end_forecasts(CURVES[:-1], RELEASES[:-1]), abs=1e-7)
    assert start.zero_ranges.typical_error[:24] == pytest.approx(TYPICAL, abs=1e-7)
    no_new_vintage = np.vstack([RELEASES[:-1], np.full(5, np.nan)])
    assert end.forecasts("zero")[1:] == pytest.approx(month_end_forecasts(CURVES, no_new_vintage), abs=1e-7)


def test_bands_narrow_with_the_time_left_and_widen_after_a_large_move():
    usual_move = 0.15 / 0.8 * np.sqrt(0.75)
    usual, wild = (in_june(0.25, CURVES[-2] + move).zero_ranges.typical_error[:, 1] for move in (usual_move, 1))
    assert usual == pytest.approx(0.15 * np.sqrt(0.25 + np.arange(25)))
    assert (wild > 1.3 * usual).all()


@pytest.mark.parametrize("basis", BASES)
def test_drivers_add_up_and_the_first_is_the_forward(basis):
    latest = in_june(0.4, CURVES[-1])
    drivers, now = latest.drivers(basis), latest.pricer.latest(basis)
    assert now + sum(drivers.values()) == pytest.approx(latest.forecasts(basis))
    assert now + drivers["priced_in"] == pytest.approx(latest.forwards(basis))


def test_a_flat_curve_has_its_own_coupon_in_every_forward_and_a_quote_is_kept_exactly():
    ahead = np.array([0.3, 12.3])
    for coupons in (1, 2):
        pricer = Pricer(Close(date(2026, 6, 24), 0.2, np.full(360, 5.0), coupons), TARGETS)
        coupon = 100 * coupons * np.expm1(0.05 / coupons)
        assert pricer.forwards(ahead, "par") == pytest.approx(
            np.tile([400 * np.expm1(0.0125), coupon, coupon, 0], (2, 1))
        )
    assert Pricer(replace(pricer.close, par_quotes={24: 5.06}), TARGETS).latest("par")[1] == 5.06


def test_a_tenor_that_the_close_lacks_is_left_out_and_a_held_month_is_bridged():
    short = np.where(np.arange(360) < 60, CURVES[-1], np.nan)
    latest = forecast_from(Close(date(2026, 6, 15), 0.5, short), past(CURVES[:-2], MAY - 1))
    assert latest.pricer.targets == ("3m", "2y")
    assert np.isfinite([latest.forecasts("par"), latest.ranges("par").typical_error]).all()


def test_the_time_left_is_counted_in_weekdays():
    assert share_left(date(2026, 6, 24), date(2026, 6, 30)) == 4 / 22
    assert share_left(date(2026, 8, 28), date(2026, 8, 31)) == 1 / 21
