"""The macro study's marts against pandas."""

import numpy as np
import pandas as pd
import pytest

from mart_checks import assert_matches, rms, rows
from support import assert_same

MACRO_CELL = ["is_real_time", "model", "feature_set", "target", "target_type", "horizon_months"]


def test_a_real_time_macro_outcome_takes_both_ends_from_its_first_vintage(demo):
    row = rows(
        demo, "from marts.macro_forecasts where is_real_time and model = 'fm' and origin_month = '2016-03-01'"
    ).iloc[0]
    assert [f"{row[name]:%Y-%m}" for name in ("macro_vintage_month", "data_month", "actual_vintage_month")] == [
        "2016-02",
        "2016-01",
        "2016-05",
    ]
    levels = rows(
        demo, "select value from marts.macro where vintage_month = '2016-05-01' and series = 'INDPRO' order by month"
    )["value"]
    assert row["actual"] == pytest.approx(np.log(levels.iloc[-1] / levels.iloc[-4]) / 3)
    twins = """select max(forecast) - min(forecast) from marts.macro_forecasts where horizon_months = 1
        group by model, target, origin_month"""
    assert rows(demo, twins).to_numpy().max() == 0


def test_a_revised_outcome_is_the_average_change_in_the_studys_vintage(demo):
    levels = rows(demo, "from marts.macro where vintage_month = '2017-12-01' and series = 'UNRATE' order by month")
    changes = levels.set_index("month")["value"].diff(2).shift(-2) / 2
    found = rows(demo, "from marts.macro_forecasts where not is_real_time and target = 'UNRATE' and horizon_months = 2")
    np.testing.assert_allclose(found["actual"], changes.reindex(found["origin_month"]), atol=1e-12)


def test_macro_accuracy_is_relative_to_the_factor_model(demo):
    scored = rows(demo, "from marts.macro_forecasts where is_scored and actual is not null")
    scored["error"] = scored["actual"] - scored["forecast"]
    place = ["is_real_time", "target", "horizon_months", "origin_month"]
    benchmark = scored.query("model == 'fm' and target_type == 'direct'").set_index(place)["error"]
    cells = scored.join(benchmark.rename("benchmark_error"), on=place).groupby(MACRO_CELL)
    rmse = cells["error"].agg(rms)
    expected = pd.DataFrame(
        {"n_forecasts": cells.size(), "rmse": rmse, "relative_rmse": rmse / cells["benchmark_error"].agg(rms)}
    )
    assert_matches(demo, "from marts.macro_accuracy", expected)


def test_the_macro_outlook_annualises_growth(demo):
    newest = rows(
        demo, "from marts.macro_forecasts where is_real_time qualify origin_month = max(origin_month) over ()"
    ).merge(rows(demo, "from marts.macro_accuracy"), on=MACRO_CELL)
    newest = newest.set_index(MACRO_CELL[1:])
    expected = pd.DataFrame(
        {"forecast_pct": 100 * (np.exp(newest["forecast"]) ** 12 - 1), "rmse_pct": 1200 * newest["rmse"]}
    )
    assert_matches(demo, "from marts.macro_outlook", expected)


def test_macro_tuning_names_the_cells_that_were_tuned(demo):
    cell = "model, feature_set, target"
    tuned = rows(demo, f"select distinct {cell} from marts.macro_tuning where model = 'linear_boosting' order by all")
    run = rows(demo, f"select distinct {cell} from marts.macro_forecasts where model = 'linear_boosting' order by all")
    assert_same(tuned, run)
    steps = rows(demo, "select distinct is_path_step from marts.macro_tuning order by 1")
    assert steps["is_path_step"].tolist() == [False, True]
