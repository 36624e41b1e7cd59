"""The page's figures and sentences, recomputed from the forecasts."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from curvehouse.report.names import series_name
from curvehouse.report.outlook import find_outlook
from curvehouse.report.page import render
from curvehouse.report.rounding import gap_bp, whole_parts
from curvehouse.report.studies.curve import curve_parts
from curvehouse.report.studies.curve.headlines import Headlines
from curvehouse.report.studies.curve.record import record_in_brief
from curvehouse.store.connections import reading
from support import query


@pytest.fixture(scope="module")
def tables(demo):
    with reading(demo) as connection:
        summary, sections, appendix = curve_parts(find_outlook(connection))
    every_table = [table for part in (summary, *sections, *appendix) for table in part.tables]
    return {table.title: table.rows.set_index(table.rows.columns[0]) for table in every_table if len(table.rows)}


@given(st.lists(st.floats(-99, 99), min_size=1, max_size=5), st.integers(-1, 1))
def test_rounded_parts_add_up_and_stay_near(parts, slip):
    whole = whole_parts(parts, total := round(sum(parts)) + slip)
    assert sum(whole) == total
    assert np.abs(np.array(whole) - parts).max() <= 1.5


def test_a_gap_is_that_of_the_printed_figures():
    assert (gap_bp(3.8449, 3.9451), gap_bp(-0.004, 0.004)) == (-11, 0)


def test_the_reasons_add_up_to_the_first_screens_gaps(tables):
    first, reasons = (
        tables["In a year, at the end of January 2019"],
        tables["The forecast for January 2019 less the forward, bp"],
    )
    printed = first[["Forecast", "Forward"]].map(lambda value: int(f"{value:.2f}".replace(".", "")))
    assert list(reasons.index) == ["2-year", "5-year", "10-year", "30-year", "10-year less 2"]
    assert reasons.drop(columns="In all").sum(axis=1).tolist() == (printed["Forecast"] - printed["Forward"]).tolist()


def test_each_range_has_its_own_record(demo, tables):
    own = query(
        demo,
        """select coverage_80 from marts.latest_accuracy where horizon_months = 13
        and target in ('2y', '10y') order by target desc""",
    )
    shown = tables["In a year, at the end of January 2019"].loc[["2-year", "10-year"], "Has held"]
    assert shown.tolist() == own["coverage_80"].tolist()


def test_a_period_pools_squared_errors_and_not_ratios(demo, tables):
    errors = query(
        demo,
        """select model, actual_pct - forecast_pct as error from marts.forecasts
        where study = 'live' and horizon_months = 12 and year(origin_month) >= 2015 and actual_pct is not null""",
    )
    rmse = errors.groupby("model")["error"].agg(lambda error: np.sqrt(np.mean(error**2)))
    for benchmark, model in {"no change": "random_walk", "the forwards": "forward"}.items():
        shown = tables[f"Against {benchmark}, by period and months ahead"].loc["2015-2017", "12 mo"]
        assert shown == pytest.approx(rmse["combined"] / rmse[model])


def test_the_worst_drawdown_is_the_worst(demo, tables):
    worst = query(
        demo,
        """select max(drawdown_pct) from marts.trading_cumulative
        where study = 'live' and strategy = 'always_long' and trade_type = 'duration'""",
    )
    shown = tables["Duration trades, after costs"].loc["Always long", "Worst drawdown, % of capital"]
    assert shown == pytest.approx(worst.iloc[0, 0])


def headlines(day, months, **columns):
    rows = pd.DataFrame({"target_month": pd.to_datetime(months), "as_of_date": day, "target": "2y", **columns})
    found = Headlines(None, rows, [], is_from_close=True)
    vars(found)["targets"] = ["2y"]
    return found


@pytest.mark.parametrize(
    ("day", "first", "expected"),
    [
        ("2026-06-24", "2026-06", ["2026-12", "2027-06"]),
        ("2026-11-30", "2026-12", ["2026-12", "2027-11"]),
        ("2026-12-15", "2026-12", ["2027-06", "2027-12"]),
        ("2026-12-31", "2027-01", ["2027-06", "2027-12"]),
    ],
)
def test_the_first_screen_shows_the_years_end_and_a_year_on(day, first, expected):
    months = headlines(day, pd.date_range(first, periods=24, freq="MS")).months
    assert [f"{month:%Y-%m}" for month in months] == expected


@pytest.mark.parametrize(
    ("ratio", "words"),
    [
        (1.04, "lost to the forwards (errors 4% larger)"),
        (0.99, "level with the forwards"),
        (0.9, "(errors 10% smaller)"),
    ],
)
def test_the_first_screen_calls_a_loss_a_loss(ratio, words):
    record = {"n_forecasts": 100, "rmse_pct": 1, "relative_rmse": 0.8, "relative_rmse_to_forward": ratio}
    rest = {
        "dm_p_value": 0.3,
        "forward_p_value": 0.3,
        "first_origin_month": pd.Timestamp("2015"),
        "is_simulated": False,
    }
    sentence = record_in_brief(headlines("2026-06-24", ["2027-06-01"], **record, **rest))
    assert words in sentence
    assert sentence.endswith("each result could be luck.")


@pytest.mark.parametrize("model", [None, "direct_rf_x", "random_walk"])
def test_a_study_of_month_ends_gets_a_page_that_says_so(small, model):
    with reading(small) as connection:
        page = render(connection, model=model).rpartition("<script")[0]
    assert "the outlook from the end of December 2010" in page
    assert "record is backfilled" in page
    assert not {"nan", "nan%", "None", "NaT", "today"} & set(page.replace("<", " ").replace(">", " ").split())


def test_every_macro_series_has_a_plain_name(small):
    codes = query(small, "from features.macro_groups")["series"]
    assert [code for code in codes if series_name(code) == code] == ["S&P 500"]
