"""The recession record in plain words."""

import duckdb
import pytest

from curvehouse.report.recession import recession_sentences
from curvehouse.report.views import StudyView


def words(n_recessions):
    with duckdb.connect() as connection:
        connection.execute(
            """create schema marts;
            create table marts.recession_probability as select 'live' as study, true as is_real_time,
                date '2026-05-01' as origin_month, date '2027-05-01' as target_month, *
            from (values ('spread', 0.11::double), ('spread_fed_funds', 0.07)) as models (model, probability);
            create table marts.recession_accuracy as select 'live' as study, 'spread' as model, 'all' as period,
                date '1987-01-01' as first_origin_month, $n as n_recessions, 1 as n_missed_recessions,
                1 as n_false_alarms, 17 as n_false_alarm_months, 0.08 as base_rate, 0.6 as peak_recession_probability,
                0.07 as brier_score, 0.09 as base_rate_brier_score, 0.78 as auc
            where $n is not null""",
            {"n": n_recessions},
        )
        return " ".join(recession_sentences(StudyView(connection, "live", "treasury")))


def test_the_probability_comes_with_its_recessions_false_alarms_and_base_rate():
    assert words(4) == (
        "The curve's slope puts the chance of being in recession in May 2027 at 11% (7% with the funds rate). "
        "Its record since 1987 covers 4 recessions, or 8% of all months. "
        "Taking 50% as the alarm, it missed 1 of 4 and raised 1 false alarm (17 months wrongly above 50%). "
        "The most that it gave a month in recession was 60%. "
        "Its Brier score is 0.070, against 0.090 for always giving the past share of such months (lower is better), "
        "and its AUC is 0.78."
    )


@pytest.mark.parametrize(
    ("n_recessions", "said"), [(2, "covers 2 recessions"), (0, "no recession to judge it by"), (None, "no record yet")]
)
def test_a_short_record_says_so_and_quotes_no_auc(n_recessions, said):
    assert said in words(n_recessions)
    assert "AUC" not in words(n_recessions)
