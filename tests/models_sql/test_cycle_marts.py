"""The business-cycle marts against pandas and scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import brier_score_loss, roc_auc_score

from mart_checks import assert_matches, later, rows


def test_recession_scores(demo):
    where = "study = 'cycle_small' and model = 'spread_full_sample'"
    picked = (
        rows(demo, f"select is_recession, probability from marts.recession_probability where {where} and is_scored")
        .dropna()
        .astype(float)
    )
    found = (
        rows(demo, f"select auc, brier_score from marts.recession_accuracy where {where} and period = 'all'")
        .iloc[0]
        .tolist()
    )
    assert found == pytest.approx([roc_auc_score(*picked.to_numpy().T), brier_score_loss(*picked.to_numpy().T)])


def test_a_probabilitys_outcome_is_the_month_a_year_on(demo):
    dates = rows(demo, "from staging.stg_series where series = 'USREC'").set_index("observation_date")["value"]
    found = rows(demo, "from marts.recession_probability where study = 'cycle_small'")
    assert found["is_recession"].any()
    np.testing.assert_array_equal(found["is_recession"].astype(float), dates.reindex(later(found["origin_month"], 12)))


def test_gdp_errors_are_relative_to_a_random_series(demo):
    errors = rows(demo, "from marts.gdp_errors")
    np.testing.assert_allclose(errors["relative_rmse"] * errors["random_rmse"], errors["rmse"])


def test_the_race_counts_leading_months_in_each_period(demo):
    leads = rows(demo, "from marts.gdp_leads where strength is not null").set_index("month").sort_index()
    periods = {"all": leads, "learning": leads[:"2010"], "test": leads["2011":], "first test year": leads.loc["2011"]}
    months = pd.concat(periods, names=["period"]).groupby(["period", "leader"])["is_leading"]
    expected = pd.DataFrame({"n_months": months.size(), "leading_pct": 100 * months.mean()})
    assert_matches(demo, "from marts.gdp_race", expected)


def test_the_recession_record_does_not_wait_for_the_studys_first_scored_origin(demo):
    where = "study = 'live' and model = 'spread'"
    known = rows(demo, f"from marts.recession_probability where {where} and is_recession is not null")
    record = rows(demo, f"from marts.recession_accuracy where {where} and period = 'all'").iloc[0]
    assert record["first_origin_month"] == known["origin_month"].min() < pd.Timestamp("2015")
    assert record["n_forecasts"] == len(known)
