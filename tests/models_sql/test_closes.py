"""A doubtful close waits."""

import shutil

import numpy as np
import pandas as pd
import pytest

from closes import Closes
from curvehouse.errors import CurvehouseError
from curvehouse.report.views import banners
from curvehouse.sources.files import read_file
from curvehouse.store.connections import reading
from support import FORECASTS, ISSUED, assert_same, cli, query, refresh, value

TENORS = [1.0, 3.0, 6.0, 12.0, 24.0, 36.0, 60.0, 84.0, 120.0, 240.0, 360.0]
CLOSE = pd.Timestamp("2026-06-30")


def make_curve():
    """Three years of weekdays to August 2026, on which June's 10-year closes at 4.41."""
    days, rng = pd.bdate_range("2023-09-01", "2026-08-31"), np.random.default_rng(0)
    level = 0.04 * rng.standard_normal((len(days), 1)).cumsum(axis=0)
    shape = [3.7, 3.8, 3.9, 3.95, 4.07, 4.1, 4.15, 4.28, 4.41, 4.9, 4.88]
    curve = pd.DataFrame(level + 0.005 * rng.standard_normal((len(days), 11)), days, TENORS)
    return (curve - curve.loc[CLOSE] + shape).round(2)


DAILY = make_curve()
MONTH_ENDS = DAILY.groupby(DAILY.index.to_period("M")).tail(1)
at_both_frequencies = pytest.mark.parametrize("curve", [DAILY, MONTH_ENDS], ids=["daily", "month ends"])


def changed(curve, days, tenors, values):
    curve = curve.copy()
    curve.loc[days, tenors] = values
    return curve


def redated(day, tenors=TENORS):
    return DAILY.loc[["2026-06-24"], tenors].set_axis([pd.Timestamp(day)])


def same_closes(closes, expected):
    return closes.complete.index.tolist() == expected.index.tolist() and np.array_equal(closes.complete, expected)


@at_both_frequencies
@pytest.mark.parametrize(
    ("tenors", "values", "named"),
    [
        (120.0, 5.41, "the 10y of 5.41 on 2026-06-30 in 1.csv"),
        (120.0, 44.1, "the 10y of 44.1"),
        (120.0, -4.41, "the 10y of -4.41"),
        (3.0, 0, "the 3m of 0"),
        (360.0, 5.88, "the 30y of 5.88"),
        (TENORS, 0, "(with 10 more)"),
        (TENORS, DAILY.loc[CLOSE] + 3, "is implausible"),
        (24.0, np.nan, "lacks the 2y"),
        (TENORS[:4], np.nan, "lacks the 1m, 3m, 6m, 1y"),
    ],
)
def test_a_faulty_close_holds_its_month_and_no_other(curve, tenors, values, named):
    closes = Closes(changed(curve, CLOSE, tenors, values))
    assert list(closes.held) == ["2026-06"]
    assert named in closes.held["2026-06"]
    assert same_closes(closes, MONTH_ENDS.drop(CLOSE))


@at_both_frequencies
def test_a_three_month_yield_that_a_reader_dropped_as_a_false_zero_holds_the_month(curve):
    closes = Closes(changed(curve, CLOSE, 3.0, np.nan)[[3.0, 24.0, 60.0, 120.0]], source="mine")
    assert closes.held == {"2026-06": "the curve of 2026-06-30 lacks the 3m"}


def test_a_wrong_value_does_not_pass_by_being_repeated():
    assert list(Closes(changed(DAILY, slice("2026-06-10", None), 120.0, 5.6)).held) == ["2026-06", "2026-07", "2026-08"]


@at_both_frequencies
@pytest.mark.parametrize("late", [TENORS[3:], [360.0]])
def test_months_wait_for_late_files_and_close_when_they_come(curve, late):
    closes = Closes(*(curve[[tenor]][: "2026-06-24" if tenor in late else None] for tenor in TENORS))
    assert list(closes.held) == ["2026-06", "2026-07", "2026-08"]
    assert same_closes(closes.load(curve[late]), MONTH_ENDS)


def test_accepting_the_first_close_without_a_tenor_releases_the_later_ones():
    closes = Closes(DAILY.drop(columns=24.0), DAILY[[24.0]][:"2026-06-24"])
    assert not closes.accept("2026-06").held
    assert closes.complete[24.0].isna().sum() == 3


@at_both_frequencies
def test_a_tenor_that_its_file_shows_to_have_ended_holds_nothing(curve):
    assert not Closes(changed(curve, slice("2026-06-10", None), 360.0, np.nan)).held


@pytest.mark.parametrize("source", ["treasury", "mine"])
@pytest.mark.parametrize("tenors", [TENORS, [120.0]])
@pytest.mark.parametrize("day", ["2026-07-25", "2026-07-31"])
def test_a_stray_row_closes_nothing_and_hides_nothing(source, tenors, day):
    closes = Closes(pd.concat([DAILY[:"2026-06-24"], redated(day, tenors)]), source=source)
    assert f"stop on 2026-06-24, before its last market day, yet there is a row dated {day}" in closes.held["2026-06"]
    assert same_closes(closes, MONTH_ENDS[:"2026-05"])
    assert same_closes(closes.load(DAILY[:"2026-07-02"]), MONTH_ENDS[:"2026-06"])
    assert closes.rows("select max(quote_date)::varchar from features.curve_days where is_trusted") == [("2026-07-02",)]


def test_a_weekend_row_does_not_displace_the_treasurys_close():
    closes = Closes(DAILY, DAILY.loc[["2026-05-29"]].set_axis([pd.Timestamp("2026-05-30")]) + 0.01)
    assert same_closes(closes, MONTH_ENDS)
    assert closes.rows("select distinct fault, is_holding_month from marts.doubtful_quotes") == [("stray", False)]


def test_only_a_market_of_unknown_holidays_may_close_a_day_early():
    assert list(Closes(DAILY.drop(CLOSE)).held) == ["2026-06"]
    assert not Closes(DAILY.drop(CLOSE), source="mine").held
    assert not Closes(DAILY.drop(CLOSE)).accept("2026-06").held


def test_a_wrong_quote_in_mid_month_is_listed_and_kept_from_the_daily_rates():
    closes = Closes(changed(DAILY, "2026-06-10", 120.0, 44.1))
    assert same_closes(closes, MONTH_ENDS)
    assert closes.rows("select maturity_months, yield_pct from marts.doubtful_quotes") == [(120, 44.1)]
    assert closes.rows("select count(*) from features.daily_rates") == [(len(DAILY) - 1,)]
    assert closes.accept("2026-06-10").rows("select max(ten_year_pct) from features.daily_rates") == [(44.1,)]


def test_an_acceptance_is_for_those_very_values():
    closes = Closes(changed(MONTH_ENDS, CLOSE, 120.0, 5.41)[:CLOSE])
    with pytest.raises(CurvehouseError, match="Months held back: 2026-06 of treasury"):
        closes.accept("2026-05")
    assert closes.accept("all", "2026-06").complete.loc[CLOSE, 120.0] == 5.41
    assert list(closes.load(changed(MONTH_ENDS, CLOSE, 120.0, 5.42)[:CLOSE]).held) == ["2026-06"]
    assert same_closes(closes.load(MONTH_ENDS[:CLOSE]), MONTH_ENDS[:CLOSE])


def test_later_days_change_no_verdict():
    rng, curve = np.random.default_rng(1), DAILY.copy()
    for row, column in zip(rng.integers(len(curve), size=60), rng.integers(11, size=60), strict=True):
        curve.iloc[row, column] += rng.choice([np.nan, 0.2, 0.4, 0.6, 2])
    verdicts = "from features.curve_days order by quote_date"
    whole = Closes(curve).rows(verdicts)
    assert 20 < sum(row[-1] is not None for row in whole) < 100
    for n_days in (30, 333, 700):
        assert Closes(curve[:n_days]).rows(verdicts) == whole[:n_days]


@pytest.mark.parametrize(
    "pattern",
    ["published/fred/DGS*", "published/treasury/*", "published/kernel_ridge/*", "published/liu_wu/*", "*/feds*ends*"],
)
def test_no_real_file_raises_a_false_alarm(real_data, pattern):
    releases = [read_file(path.name, path.read_bytes(), None)[0] for path in sorted(real_data.glob(pattern))]
    curves = [pd.DataFrame(file.yield_pct, pd.DatetimeIndex(file.dates), file.maturity_months) for file in releases]
    closes = Closes(*curves, source=releases[0].source)
    assert (closes.held, closes.rows("from marts.doubtful_quotes")) == ({}, [])
    assert len(closes.complete) > 120


def test_a_held_month_is_named_everywhere_and_issued_only_once_accepted(earlier, small, files, study, tmp_path):
    db = shutil.copy(earlier, tmp_path / "w.duckdb")
    folder = shutil.copytree(files, tmp_path / "data")
    ten_year = pd.read_csv(files / "DGS10.csv", index_col=0)
    ten_year.loc["2010-12-31"] += 1
    ten_year.to_csv(folder / "DGS10.csv", float_format="%.2f")
    named = f"the 10y of {ten_year.loc['2010-12-31'].item():.4g} on 2010-12-31 in DGS10.csv is implausible"

    result = cli("refresh", "--db", db, "--from", folder, "--study", study, "--no-prefect", "--jobs", 1)
    assert result.returncode == 3, result.stderr
    assert named in result.stdout
    assert "Outlook from origin 2010-11" in result.stdout
    assert named in db.with_suffix(".html").read_text()
    assert named in value(db, "select reason from marts.held_months")
    with reading(db) as connection:
        assert named in banners(connection, "treasury")[0]
        assert named not in " ".join(banners(connection, "germany"))
    assert query(db, ISSUED)["origin_month"].max() == pd.Timestamp("2010-11")
    assert_same(query(db, FORECASTS), query(small, FORECASTS).query("origin_month < '2010-12-01'"))

    result = cli("accept", "2010-12", "--db", db)
    assert named in result.stdout, result.stderr
    assert "held back" not in cli("outlook", "--db", db).stdout
    assert not refresh(db, study=study, skip=["build_features", "build_marts"]).warnings

    refresh(db, files / "DGS10.csv", command="load", skip=["build_marts"])
    flagged = query(db, "select distinct origin_month from marts.forecasts_as_issued where is_from_corrected_quote")
    assert flagged["origin_month"].tolist() == [pd.Timestamp("2010-12")]
