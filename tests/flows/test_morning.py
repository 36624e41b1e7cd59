"""Three mornings' refreshes of a study that forecasts from the latest close, and what the outlook then says."""

import json
import shutil
from datetime import date

import numpy as np
import pandas as pd
import pytest
from pandas.tseries.holiday import USFederalHolidayCalendar
from typer.testing import CliRunner

from curvehouse.report.morning.records import verdict
from curvehouse.report.morning.screen import age_warning
from curvehouse.store.connections import writing
from curvehouse_flows.cli import app
from support import assert_same, cut, query, refresh, value

STUDY = """
models = ["combined"]
horizons = [1, 3]
every_horizon = true
first_origin = "2008-01"
first_scored_origin = "2009-01"
"""


@pytest.fixture(scope="module")
def mornings(shared, files):
    def build(folder):
        (folder / "morning.toml").write_text(STUDY)
        for day, vintage in (("2010-12-15", "2010-10"), ("2011-01-04", "2010-11"), ("2011-01-05", "2010-11")):
            data = cut(files, folder / day, day, vintage)
            bills = pd.read_csv(data / "DGS3MO.csv", index_col=0).dropna()
            (bills["DGS3MO"].clip(lower=0) + 0.1).rename("DFF").to_csv(data / "DFF.csv", float_format="%.2f")
            skipped = ["report"] if day == "2011-01-05" else ["build_marts"]
            refresh(folder / "w.duckdb", data, study=str(folder / "morning.toml"), skip=skipped)

    return shared("mornings", build) / "w.duckdb"


def outlook(db, *arguments):
    result = CliRunner().invoke(app, ["outlook", "--db", str(db), *arguments], catch_exceptions=False)
    return pd.DataFrame(json.loads(result.stdout)) if "json" in arguments else result.stdout


def test_the_outlook_starts_from_the_publisher_s_last_quotes(mornings, files):
    rows = query(mornings, "from marts.latest_outlook where basis = 'par'")
    quoted = {years: pd.read_csv(files / f"DGS{years}.csv", index_col=0).loc["2011-01-05"].item() for years in (2, 10)}
    latest = rows.groupby("target")["latest_pct"].max()
    assert latest[["2y", "10y", "2s10s"]].tolist() == [quoted[2], quoted[10], quoted[10] - quoted[2]]
    assert set(rows["as_of_date"]) == {pd.Timestamp("2011-01-05")}
    assert set(rows["target_month"]) == set(pd.date_range("2011-01", "2013-01", freq="MS"))
    last = "select yield_pct from marts.quotes where quote_date = '2011-01-05' and maturity_months = 120"
    assert value(mornings, last) == quoted[10]


def test_a_new_day_costs_two_fits_and_each_day_is_kept_but_not_issued(mornings):
    assert value(mornings, "select n_fitted from ops.runs order by run_id desc") == 2  # the outlook, and its paths
    assert value(mornings, "select max(origin_month) from marts.forecasts_as_issued") == pd.Timestamp("2010-12")
    before, now = (outlook(mornings, "--as-of", day, "--format", "json") for day in ("2011-01-04", "2011-01-05"))
    newest = outlook(mornings, "--format", "json")
    assert now["forecast_pct"].to_numpy() == pytest.approx(newest["forecast_pct"].to_numpy(), abs=6e-5)
    assert set(before["as_of_date"]) == {"2011-01-04"}
    assert not before["forecast_pct"].equals(now["forecast_pct"])
    assert "DFF.csv" in outlook(mornings, "--as-of", "2011-01-04")


def test_the_backtest_of_a_day_is_what_was_published_before_any_later_data_existed(mornings):
    columns = "basis, o.target, latest_pct, forecast_pct, forward_pct, lower_80_pct, upper_80_pct"
    published = f"""select {columns} from results.published_closes join results.published_outlooks o using (run_id)
        where as_of_date = '2010-12-15' order by 1, 2, target_month"""
    backtest = f"""select {columns} from results.fits join results.close_backtests o using (fingerprint)
        where step = 'mid_month' and origin_month = '2010-12-01' order by 1, 2, o.horizon_months"""
    assert_same(query(mornings, published), query(mornings, backtest))


def test_from_a_month_end_it_is_the_issued_forecast_in_either_basis(mornings):
    issued = query(mornings, "from marts.outlook where model = 'combined' order by sort_order, target_month")
    zero, par = (outlook(mornings, "--month-end", "--all", "--basis", b, "--format", "json") for b in ("zero", "par"))
    columns, bands = ["forecast_pct", "forward_pct"], ["lower_80_pct", "upper_95_pct"]
    assert zero[columns].to_numpy() == pytest.approx(issued[columns].to_numpy(), abs=1e-12)
    assert zero[bands].to_numpy() == pytest.approx(issued[bands].to_numpy(), abs=2e-6)  # stored to six decimals
    assert par["forecast_pct"].to_numpy() == pytest.approx(issued["par_equivalent_pct"].to_numpy(), abs=1e-9)
    replayed = outlook(mornings, "--as-of", "2010-12", "--all", "--format", "json")
    assert replayed[["latest_pct", *columns]].to_numpy() == pytest.approx(par[["latest_pct", *columns]].to_numpy())
    assert replayed[bands].to_numpy() == pytest.approx(par[bands].to_numpy(), abs=5e-6)


def test_the_mid_month_record_is_that_of_the_quotes(mornings, files):
    quotes = pd.read_csv(files / "DGS10.csv", index_col=0, parse_dates=True)["DGS10"].dropna()["2009-02":"2010-12"]
    middles, ends = (own.resample("MS").last() for own in (quotes[quotes.index.day <= 15], quotes))
    made = query(
        mornings,
        """select cast(forecast_pct as double) as forecast_pct from results.fits
        join results.close_backtests b using (fingerprint)
        where step = 'mid_month' and basis = 'par' and b.target = '10y' and b.horizon_months = 3
        order by origin_month""",
    )["forecast_pct"].to_numpy()[:-2]
    outcomes, starts = ends.to_numpy()[2:], middles.to_numpy()[:-2]
    record = query(mornings, "from marts.latest_accuracy where target = '10y' and horizon_months = 3").iloc[0]
    assert record["n_forecasts"] == len(outcomes) == 21
    assert record["relative_rmse"] == pytest.approx(np.linalg.norm(outcomes - made) / np.linalg.norm(outcomes - starts))
    beside = "select relative_rmse from marts.latest_outlook where target = '10y' and target_month = '2011-03-01'"
    assert value(mornings, f"{beside} and basis = 'par'") == record["relative_rmse"]
    assert value(mornings, f"{beside} and basis = 'zero'") != record["relative_rmse"]


def test_the_fed_path_is_scored_against_the_rate_that_followed(mornings):
    funds = pd.read_csv(mornings.with_name("2011-01-05") / "DFF.csv", index_col=0, parse_dates=True)["DFF"]
    assert value(mornings, "select max(funds_pct) from marts.policy_path") == funds[:"2011-01-04"].tail(3).median()
    priced = query(
        mornings,
        """select origin_month, priced_pct from results.fits join results.policy_paths p using (fingerprint)
        where step = 'mid_month' and p.horizon_months = 1""",
    )
    # A day's rate is published on the next business day.
    ends = priced["origin_month"].map(
        pd.offsets.CustomBusinessMonthEnd(calendar=USFederalHolidayCalendar()).rollforward
    )
    followed = [funds[funds.index < day].tail(3).median() for day in ends]
    scored = "from marts.policy_accuracy where made_at = 'mid_month' and path = 'priced' and horizon_months = 1"
    assert query(mornings, scored)["rmse_pct"].item() == pytest.approx(
        np.sqrt(((priced["priced_pct"] - followed) ** 2).mean())
    )


def test_the_screen_is_one_screen_and_the_rest_is_behind_options(mornings):
    shown = outlook(mornings)
    assert shown.startswith("OLD DATA: the yields here end on 5 January 2011")
    assert len(shown.splitlines()) <= 48
    for words in ("Dec 2011", "Jan 2012", "not from futures", "against the forwards", "forecast on 31 December 2010"):
        assert words in shown
    assert "\n18m " not in shown
    assert outlook(mornings, "--all").count("\n18m ") == 25
    assert set(outlook(mornings, "--to", "2012-06", "--format", "json")["target_month"]) == {"2012-06-01"}
    assert "Outlook from origin 2010-12" in outlook(mornings, "--model", "random_walk")


def test_a_replay_says_how_it_came_about_and_shows_one_version_of_the_model(mornings, tmp_path):
    shown = outlook(mornings, "--as-of", "2009-03")
    for words in ("Backfilled on", "vintage 2009-02", "DGS10.csv", "outcome"):
        assert words in shown
    db = shutil.copy(mornings, tmp_path / "w.duckdb")
    with writing(db) as connection:
        connection.execute(
            """update results.issued_forecasts set is_backfill = false, issued_at = '2009-04-02', run_id = 0,
            model_version = 'old' where origin_month = '2009-03-01' and horizon_months in (1, 3)"""
        )
    assert "As issued on 2009-04-02" in outlook(db, "--as-of", "2009-03")
    assert set(outlook(db, "--as-of", "2009-03", "--all", "--format", "json")["horizon_months"]) == {1, 3}


def test_only_a_lead_that_passes_the_test_is_called_a_win():
    cases = [(0.99, 0.8), (0.9, 0.3), (0.9, 0.01), (1.01, 0.9)]
    assert [verdict(*case) for case in cases] == ["level", "ahead", "wins clearly", "loses"]


def test_data_is_old_after_a_week():
    week, more = (age_warning(pd.Timestamp(date.today()) - pd.Timedelta(days=days)) for days in (7, 8))
    assert week is None
    assert "8 days ago" in more
