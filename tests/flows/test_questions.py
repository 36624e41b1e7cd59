"""Paths, chances and scenarios, from a published warehouse whose latest close is in January 2011."""

import io
import json
import shutil
from contextlib import contextmanager
from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

from curvehouse.errors import CurvehouseError
from curvehouse.scenarios.stored import stored_scenarios
from curvehouse.store.connections import reading, writing
from curvehouse.store.format import create
from curvehouse.store.loading import withdraw
from curvehouse.store.named_files import land
from curvehouse_flows.cli import app
from curvehouse_flows.questions.loaded_scenarios import scenario_file, update_scenarios
from curvehouse_flows.questions.paths import read_paths
from curvehouse_flows.questions.scenarios import apply_scenario, read_scenario
from curvehouse_models.paths.from_close import Paths
from mart_checks import assert_matches, later, rms, rows
from support import query, refresh, value

STUDY = """
models = ["combined"]
horizons = [1, 3]
every_horizon = true
first_origin = "2008-01"
first_scored_origin = "2008-06"
"""
NAME = '=Robert\'s "cuts"; --'


def run(db, *arguments):
    result = CliRunner().invoke(app, [*map(str, arguments), "--db", str(db)], catch_exceptions=False)
    return pd.DataFrame(json.loads(result.stdout)) if "json" in arguments else result.stdout


@pytest.fixture(scope="module")
def asked(shared, files):
    def build(folder):
        (folder / "asked.toml").write_text(STUDY)
        (folder / "cuts.csv").write_text("date,3m,2s10s\n2010-12,1.5,\n2011-06,-50bp,\n2011Q4,,1.25\n")
        refresh(folder / "w.duckdb", files, study=str(folder / "asked.toml"), skip=["build_marts"])
        run(folder / "w.duckdb", "load", folder / "cuts.csv", "--scenario", NAME)

    return shared("asked", build) / "w.duckdb"


@pytest.fixture(scope="module")
def par_paths(asked):
    drawn = rows(asked, "from marts.paths where basis = 'par'")
    return drawn.pivot(index="path_id", columns=["target", "target_month"], values="yield_pct")


@contextmanager
def a_copy(asked, tmp_path):
    with writing(shutil.copy(asked, tmp_path / "copy.duckdb")) as connection:
        yield connection


def test_the_paths_agree_with_the_published_forecasts_and_bands(asked, par_paths):
    assert par_paths.shape == (2000, 13 * 25)
    np.testing.assert_allclose(par_paths["2s10s"], par_paths["10y"] - par_paths["2y"], atol=1e-12)
    both = rows(
        asked,
        """select basis, target, target_month, quantile_cont(yield_pct, [0.1, 0.5, 0.9]) as drawn,
            any_value([lower_80_pct, forecast_pct, upper_80_pct]) as published
        from marts.paths join marts.latest_outlook using (basis, target, target_month) group by all""",
    )
    drawn, published = np.stack(both["drawn"]), np.stack(both["published"])
    misses = np.abs(drawn - published).max(axis=1) / (published[:, 2] - published[:, 0])
    is_zero_yield = (both["basis"] == "zero") & ~both["target"].str.contains("s")
    assert len(both) == 2 * 13 * 25
    assert misses[is_zero_yield].max() < 0.005
    assert misses.max() < 0.15


def test_a_stored_distribution_draws_the_paths_of_the_mart(asked, par_paths):
    with reading(asked) as connection:
        paths = read_paths(connection).paths
    again = Paths.from_row(paths.to_row())
    np.testing.assert_allclose(again.targets(again.zero, "par")[:, :, 7], par_paths["10y"], atol=5.01e-4)


def test_a_chance_is_the_share_of_paths(asked, par_paths):
    level = round(par_paths["10y"].to_numpy().mean() + 0.3, 2)
    [at] = run(asked, "chance", "10 Yr", "--above", level, "--at", "2011-12", "--format", "json").itertuples()
    assert at.probability == (par_paths["10y", pd.Timestamp("2011-12")] > level).mean()
    key = "target = '10y' and timing = 'at' and horizon_months = 12"
    assert at.brier_score == value(asked, f"select brier_score from marts.chance_accuracy where {key}")

    [by] = run(asked, "chance", "3m10y", "--below", "-25bp", "--by", "+5m", "--format", "json").itertuples()
    slope = (par_paths["10y"] - par_paths["3m"]).round(3).sort_index(axis=1).loc[:, :"2011-06-01"]
    assert by.level_pct == pytest.approx(by.latest_pct - 0.25)
    assert 0 < by.probability == (slope < by.level_pct).any(axis=1).mean()
    text = run(asked, "chance", "3m10y", "--below", "-25bp", "--by", "+5m")
    assert "Only month ends count" in text
    assert "has no record" in text


@pytest.mark.parametrize(("side", "words"), [("--above", "under 1%"), ("--below", "over 99%")])
def test_what_is_not_drawn_is_not_called_impossible(asked, side, words):
    question = ["chance", "2y", side, "+900bp", "--at", "2011-02"]
    assert f"is {words}." in run(asked, *question)
    assert 0 < pd.read_csv(io.StringIO(run(asked, *question, "--format", "csv")))["probability"].item() < 1


def test_the_record_of_chances_against_a_plain_loop(asked):
    said = rows(
        asked,
        """select origin_month, b.* replace (probability::double as probability)
        from results.chance_backtests b join results.fits using (fingerprint) where b.target = '5y'""",
    )
    yields = rows(asked, "from marts.yields where maturity_months = 60").set_index("month")["yield_pct"]

    def outcome(row):
        months = range(1 if row.timing == "by" else row.horizon_months, row.horizon_months + 1)
        path = yields.reindex([later(row.origin_month, month) for month in months])
        moves = 100 * (path - yields[row.origin_month])
        return np.nan if path.isna().any() else float((moves / row.move_bp > 1).any())

    said = said.assign(came=[outcome(row) for row in said.itertuples()]).dropna(subset="came")
    scores = said.assign(brier_score=(said["probability"] - said["came"]) ** 2).groupby(["timing", "horizon_months"])
    assert_matches(asked, "from marts.chance_accuracy where target = '5y'", scores[["brier_score"]].mean())
    is_likely = said["probability"] > 0.5
    chance = said["probability"].mask(is_likely, 1 - said["probability"]).round(4)
    lowest = pd.cut(chance, [0, 0.05, 0.15, 0.3, 1], right=False, labels=[0, 0.05, 0.15, 0.3]).astype(float)
    folded = said.assign(frequency=said["came"].mask(is_likely, 1 - said["came"]), lowest_probability=lowest)
    expected = folded.groupby(["timing", "horizon_months", "lowest_probability"])[["frequency"]].mean()
    assert_matches(asked, "from marts.chance_reliability where target = '5y'", expected)


def test_the_record_of_scenarios_is_of_the_published_forecasts(asked):
    published = rows(
        asked,
        """from marts.forecasts where model = 'combined' and target = '6m' and horizon_months = 3
        and origin_month between '2008-06-01' and '2009-12-01'""",
    )
    [record] = rows(asked, "from marts.scenario_accuracy where target = '6m' and horizon_months = 3").itertuples()
    assert (record.n_forecasts, record.first_origin_month) == (len(published), pd.Timestamp("2008-06"))
    assert record.baseline_rmse_pct == pytest.approx(rms(published["actual_pct"] - published["forecast_pct"]), 1e-4)
    assert record.relative_rmse < 0.7


@pytest.mark.parametrize("basis", ["par", "zero"])
def test_a_scenario_meets_its_pins_and_narrows_the_rest(asked, basis):
    pins = ["--set", "2y=+40bp@2011-12", "--set", "3m10y=1.5@2012Q2", "--basis", basis]
    found = run(asked, "scenario", *pins, "--format", "json").set_index(["target_month", "target"])
    pinned = found.loc["2011-12-01", "2y"]
    assert pinned[["scenario_pct", "lower_80_pct", "upper_80_pct"]].tolist() == pytest.approx(
        [pinned["latest_pct"] + 0.4] * 3, abs=2e-4
    )
    quarter = found.xs("3m10y", level="target").loc["2012-04-01":"2012-06-01", "scenario_pct"]
    assert quarter.mean() == pytest.approx(1.5, abs=2e-4)
    where = f"basis = '{basis}' and target_month = '2011-12-01' and target not like '%s%'"
    published = rows(asked, f"from marts.latest_outlook where {where}").set_index("target")
    own = found.loc["2011-12-01"].loc[published.index]
    np.testing.assert_allclose(own["baseline_pct"], published["forecast_pct"], atol=1e-4)
    assert (own["upper_80_pct"] - own["lower_80_pct"] < published["upper_80_pct"] - published["lower_80_pct"]).all()
    assert "not what they would cause" in run(asked, "scenario", *pins)


def test_a_supervisory_file_starts_in_the_quarter_after_the_close(asked, tmp_path):
    header = "Scenario Name,Date,3-month Treasury rate,5-year Treasury yield,10-year Treasury yield\n"
    quarters = "".join(f"Made Up,{2010 + i // 4} Q{i % 4 + 1},{1 + i / 10},2.5,3\n" for i in range(13))
    (tmp_path / "fed.csv").write_text(header + quarters)
    bills = run(asked, "scenario", tmp_path / "fed.csv", "--format", "json").query("target == '3m'")
    averages = bills.groupby(pd.to_datetime(bills["target_month"]).dt.to_period("Q"))["scenario_pct"].mean()
    assert averages["2011Q2":"2012Q4"].tolist() == pytest.approx(1 + np.arange(7) / 10, abs=2e-4)
    text = run(asked, "scenario", tmp_path / "fed.csv")
    assert "starts in 2010 Q1, so it is moved to start in 2011 Q2" in text
    assert "Left out, as beyond 2013-01: 2013 Q1" in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (
            "scenario --set 2y=1@2011-06 --set 10y=3@2011-06 --set 2s10s=1@2011-06",
            "Given 2y=1@2011-06 and 10y=3@2011-06, 2s10s is 2.00% in 2011-06, but 2s10s=1@2011-06 makes it 1.00%",
        ),
        ("scenario --set 2y=1@2011-06 --set 24m=2@+5m", "contradict"),
        ("scenario --set 2y=1@2010-12", "run from 2011-01 to 2013-01"),
        ("scenario --set 2y=260@2011-06", "Levels are in percent"),
        ("scenario --set 10y=0.035@2011-06", "could mean 0.035% or 3.5%"),
        ("scenario --set 7y=3@2011-06", "have no 7y"),
        ("scenario missing.csv", "is no file"),
        ("scenario", "Give one scenario"),
        ("chance 10y --above 5", "one of --at and --by"),
        ("chance 10y --above 5 --at 2013-02", "no answer for 2013-02"),
        ("chance 10s2s --above 0 --at 2011-06", "shortest maturity to the longest"),
        ("chance 10y --above 5 --at 2011-06 --source uk", "only for study asked on treasury"),
    ],
)
def test_a_question_without_an_answer_is_refused_with_its_cause(asked, arguments, cause):
    with pytest.raises(CurvehouseError, match=cause):
        run(asked, *arguments.split())


def test_a_loaded_scenario_s_mart_is_what_the_command_says(asked):
    said = run(asked, "scenario", NAME, "--format", "json")
    expected = said.assign(target_month=pd.to_datetime(said["target_month"])).set_index(["target", "target_month"])
    assert_matches(asked, "from marts.scenario_outlook", expected)
    [loaded] = rows(asked, "from marts.scenarios").itertuples()
    assert (loaded.scenario, loaded.n_pins) == (NAME, 2)
    assert "already begun or past: 2010-12" in loaded.remarks
    assert "Nothing changed" in run(asked, "load", asked.with_name("cuts.csv"), "--scenario", NAME)


def test_a_name_stands_for_its_newest_file_until_that_is_withdrawn(asked, tmp_path):
    (tmp_path / "new.csv").write_text("date,10y\n+6m,+25bp\n")
    with a_copy(asked, tmp_path) as connection:
        assert land(connection, scenario_file(NAME, tmp_path / "new.csv", None, "zero"), run_id=2) == 1
        assert stored_scenarios(connection)[NAME].basis == "zero"
        withdraw(connection, "new.csv", run_id=2)
        assert len(stored_scenarios(connection)[NAME].pins) == 3
        withdraw(connection, "cuts.csv", run_id=2)
        assert update_scenarios(connection) == []
    assert query(tmp_path / "copy.duckdb", "from marts.scenario_outlook").empty


def test_a_scenario_whose_dates_have_passed_stops_no_run(asked, tmp_path):
    with a_copy(asked, tmp_path) as connection:
        connection.execute("update results.path_distributions set as_of_date = '2012-03-15'")
        [sentence] = update_scenarios(connection)
    assert "sets nothing in that time" in sentence
    assert value(tmp_path / "copy.duckdb", "select n_pins from marts.scenarios") == 0


def test_from_a_month_end_the_paths_start_with_the_next(asked):
    with reading(asked) as connection:
        found, scenario = read_paths(connection), read_scenario(connection, ["2y=+10bp@+0m"])
    pricer = found.paths.pricer
    closed = replace(pricer, close=replace(pricer.close, day=date(2010, 12, 31), share_left=0.0))
    assert len(apply_scenario(found, scenario).pins) == 1
    with pytest.raises(CurvehouseError, match="run from 2011-01"):
        apply_scenario(replace(found, paths=replace(found.paths, pricer=closed)), scenario)


def test_a_warehouse_without_paths_says_how_to_get_them(tmp_path):
    create(tmp_path / "new.duckdb", is_simulated=False)
    (tmp_path / "s.csv").write_text("date,10y\n+6m,+25bp\n")
    for arguments in (["scenario", tmp_path / "s.csv"], ["load", tmp_path / "s.csv", "--scenario", "s"]):
        with pytest.raises(CurvehouseError, match="no paths yet"):
            run(tmp_path / "new.duckdb", *arguments)
