import numpy as np
import pytest
from scipy import stats

from curvehouse_models.macro.activity import activity


@pytest.fixture
def levels():
    """A vintage as known at a month's end, when the last two months are not yet published."""
    values = np.exp(2 + np.cumsum(np.random.default_rng(0).normal(0, 0.02, (120, 5)), axis=0))
    values[-2:] = np.nan
    return values


def test_each_part_is_a_fifth_of_a_clipped_robust_score_from_two_months_before(levels):
    parts = activity(levels)
    for k, transform in enumerate([np.log, np.log, np.negative, lambda x: -np.log(x), np.log]):
        growth = [transform(levels[t - 2, k]) - transform(levels[t - 14, k]) for t in range(14, 120)]
        scores = (growth - np.median(growth)) / (stats.iqr(growth) / 1.35)
        assert parts[14:, k] == pytest.approx(np.clip(scores, -2.5, 2.5) / 5)
    assert not parts[:14].any()


def test_a_collapse_counts_as_a_bad_month_and_no_more(levels):
    levels[-3] *= [0.5, 0.5, 4, 30, 0.5]
    assert activity(levels)[-1].sum() == -2.5


def test_a_late_release_keeps_its_reading_for_two_months(levels):
    levels[-5:, 0] = np.nan
    last_published, *carried, expired = activity(levels)[-4:, 0]
    assert carried == [last_published] * 2
    assert last_published != 0
    assert expired == 0


def test_a_missing_or_constant_release_adds_nothing_and_moves_no_other(levels):
    whole = activity(levels)
    levels[:, 0], levels[:, 1] = np.nan, 100
    np.testing.assert_array_equal(activity(levels), whole * [0, 0, 1, 1, 1])
