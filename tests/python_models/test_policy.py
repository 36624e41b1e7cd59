import numpy as np
import pytest

from curvehouse_models.indicators import Indicator
from curvehouse_models.latest.policy import bill_gap, funds_level, funds_path, survey_path
from curvehouse_models.walk_forward import NoForecast, month_index

DAYS = np.arange("2022-01-01", "2026-06-02", dtype="datetime64[D]")
JUNE = month_index("2026-06")


def series(dates, values):
    return Indicator(np.empty(0), np.array(dates, dtype="datetime64[D]"), np.array(values, dtype=float))


def test_a_spike_on_a_month_s_last_friday_is_not_the_level():
    funds = series(DAYS, np.where((np.datetime64("2026-05-29") <= DAYS) & (np.datetime64("2026-06") > DAYS), 5, 4))
    assert funds_level(funds, np.datetime64("2026-06-02")) == 4
    with pytest.raises(NoForecast, match="stops on 2026-06-01"):
        funds_level(funds, np.datetime64("2026-07-02"))


def test_the_gap_is_not_confused_with_moves_that_bills_foresaw():
    months = DAYS.astype("datetime64[M]").astype(int)
    funds = series(DAYS, 0.25 * (months - months[0]))
    bills = np.array([funds.values[(months > m) & (months <= m + 3)].mean() for m in range(months[0], JUNE)]) - 0.1
    assert bill_gap(funds, bills, JUNE - 1) == pytest.approx(0.1)
    with pytest.raises(NoForecast):
        bill_gap(funds, bills[-8:], JUNE - 1)


def test_a_steady_rise_is_recovered_and_a_wobble_is_smoothed():
    ahead = 0.4 + np.arange(25)
    bills = 4 + 0.1 * (ahead + 1.5) - 0.2
    known = {"bill_now_pct": 4.15 - 0.2, "funds_pct": 4, "gap": 0.2}
    path = funds_path(ahead, bills, **known)
    assert path[:-2] == pytest.approx(4 + 0.1 * ahead[:-2])
    wobbling = funds_path(ahead, bills + 0.1 * np.sin(ahead * np.pi / 3), **known)
    assert np.abs(wobbling - path)[6:-2].max() < 0.01


def test_a_survey_s_quarter_end_lies_between_two_quarters_and_it_reaches_no_further_than_it_was_asked():
    quarters = [series(["2026-01-01", "2026-04-01"], [9, rate]) for rate in (4, 3, 3, 3, 3)]
    surveyed, path = survey_path(quarters, JUNE + np.arange(25), gap=0.1)
    assert str(surveyed) == "2026-04-01"
    # Discount rates of 4% and 3% are continuous yields of 4.076% and 3.053%.
    assert path[[0, 3, 12]] == pytest.approx([(4.076 + 3.053) / 2 + 0.1, 3.153, 3.153], abs=1e-3)
    assert np.isnan(path[13:]).all()
    surveyed, path = survey_path(quarters, JUNE + 7 + np.arange(25), gap=0.1)
    assert surveyed is None
    assert np.isnan(path).all()
