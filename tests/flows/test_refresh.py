"""The promises that a refresh keeps, month after month."""

import shutil
from pathlib import Path

import duckdb
import pandas as pd
import pytest

from curvehouse.errors import CurvehouseError
from curvehouse.report.page_file import default_page
from curvehouse.sources.own_curve import OwnCurve
from curvehouse.store.results import drop_unused_outputs
from curvehouse_models.walk_forward import month_index
from support import (
    FORECASTS,
    ISSUED,
    SMALL_STUDY,
    assert_same,
    cli,
    load_and_fit,
    query,
    refresh,
    revisions,
    sha,
    value,
)

STALE = "select distinct model from results.fits where is_stale and step = 'forecast' order by 1"


@pytest.fixture
def behind(earlier, tmp_path):
    return Path(shutil.copy(earlier, tmp_path / "behind.duckdb"))


def until(rows, month):
    return rows[rows["origin_month"] <= month]


def test_a_warehouse_that_holds_nothing_later_has_the_same_forecasts_to_the_bit(small, earlier):
    """One was fitted by two workers and the other by one. Neither forecasts from its unfinished month."""
    assert value(small, "select strftime(max(origin_month), '%Y-%m') from marts.forecasts") == "2010-12"
    assert_same(query(earlier, FORECASTS), until(query(small, FORECASTS), "2010-10"))


def test_missed_months_are_fitted_alone_and_marked_as_backfill(behind, small, files, study):
    with duckdb.connect(behind) as connection:
        connection.execute(
            "create table marts.mine as select 7 as n; create view my_view as from marts.mine, marts.outlook"
        )
    issued, last_run = query(behind, ISSUED), value(behind, "select max(run_id) from ops.runs")
    refresh(behind, files, study=study)
    assert_same(query(behind, FORECASTS), query(small, FORECASTS))
    assert_same(until(query(behind, ISSUED), "2010-10"), issued)
    new = f"""select distinct strftime(origin_month, '%m') as month, is_backfill from marts.forecasts_as_issued
        where run_id > {last_run}"""
    assert dict(query(behind, new).to_numpy()) == {"11": True, "12": True}  # made years after, by the clock
    assert value(behind, f"select min(origin_month) from results.fits where run_id > {last_run}") == pd.Timestamp(
        "2010-11"
    )
    assert value(behind, "select sum(n) from my_view") == 7 * len(query(small, "from marts.outlook"))


def test_unchanged_inputs_refit_nothing_and_a_second_load_changes_nothing(db, files, study):
    before = sha(db)
    assert refresh(db, files, command="load").changes_nothing
    assert sha(db) == before
    assert load_and_fit(db, study=study).n_fitted == 0


def test_as_of_hides_later_months_and_removes_nothing(db, small, study):
    assert load_and_fit(db, study=study, as_of=month_index("2009-06")).n_fitted < 5  # its own confidence sets
    assert_same(query(db, FORECASTS), query(small, FORECASTS))
    with duckdb.connect(db) as connection:
        connection.execute(
            """delete from results.fits; delete from results.forecasts; delete from results.bands; delete
            from results.curve_fits"""
        )
    load_and_fit(db, study=study, as_of=month_index("2010-07"))
    assert_same(query(db, FORECASTS), until(query(small, FORECASTS), "2010-07"))


def test_new_settings_switch_a_whole_track_record_and_leave_the_rest_stale(db, tmp_path):
    (changed := tmp_path / "small.toml").write_text(SMALL_STUDY.replace("trees = 10", "trees = 4"))
    issued = query(db, ISSUED)
    with pytest.raises(CurvehouseError, match=r"direct_rf.*without --as-of"):
        load_and_fit(db, study=str(changed), as_of=month_index("2009-06"))
    load_and_fit(db, study=str(changed), models=("direct_rf",))
    assert query(db, STALE)["model"].tolist() == ["combined", "direct_rf_x"]
    load_and_fit(db, study="small", models=("combined",))  # by name now; it pulls in its members
    assert query(db, STALE).empty
    assert value(db, "select count(distinct (model, model_version)) - count(distinct model) from marts.forecasts") == 0
    assert_same(query(db, ISSUED), issued)


def test_revised_history_is_recomputed_and_withdrawing_it_undoes_that(db, small, files, study, tmp_path):
    load_and_fit(db, *revisions(files, tmp_path), command="load")
    stale = query(
        db,
        """select distinct strftime(origin_month, '%Y-%m') as month from marts.forecasts where is_stale
        and model = 'direct_rf_x'""",
    )
    assert set(stale["month"]) == {"2010-04", *(f"2010-{month:02}" for month in range(6, 13))}
    load_and_fit(db, study=study)
    assert query(db, STALE).empty
    assert not query(db, FORECASTS).equals(query(small, FORECASTS))
    assert_same(until(query(db, FORECASTS), "2010-03"), until(query(small, FORECASTS), "2010-03"))
    assert_same(query(db, ISSUED), query(small, ISSUED))

    load_and_fit(db, study=study, models=("forward",), withdraw="2010-rev-03-md.csv")  # first issued from revised.csv
    load_and_fit(db, study=study, models=("combined", "dnss_ar", "direct_rf", "forward"), withdraw="revised.csv")
    assert_same(query(db, FORECASTS).query("model != 'forward'"), query(small, FORECASTS))
    assert query(db, "select distinct model from marts.forecasts_as_issued where is_from_withdrawn_file")[
        "model"
    ].tolist() == ["forward"]


def test_a_bad_file_among_good_ones_leaves_the_warehouse_as_it_was(behind, files, tmp_path):
    (tmp_path / "broken.csv").write_text("DATE,DGS10\n2024-01-30,four")
    before, result = sha(behind), cli("load", files, tmp_path / "broken.csv", "--db", behind)
    assert (result.returncode, sha(behind)) == (1, before)
    assert "broken.csv, line 2, column 'DGS10'" in result.stderr.splitlines()[-1]


def test_an_awkward_curve_of_ones_own(db, files, study, tmp_path):
    """Other tenors, negative rates, a missing month, a tenor that stops, no macro data, and a hostile name."""
    name = """=a'b"<script>alert(1)</script>"""
    tenors = {"DGS1": "1 YR", "DGS2": "24M", "DGS5": "5y", "DGS7": "7Y", "DGS10": "10Y", "DGS30": "30Y"}
    curve = pd.concat([pd.read_csv(files / f"{id_}.csv", index_col=0, parse_dates=True) for id_ in tenors], axis=1)
    curve = (
        ((curve.rename(columns=tenors) - 4) / 100)
        .resample("BME")
        .last()["2003":"2010"]
        .drop(pd.Timestamp("2010-09-30"))
    )
    curve.loc["2010-06":, "30Y"] = None
    curve.to_csv(tmp_path / "mine.csv", sep=";", decimal=",", date_format="%d.%m.%Y")
    with duckdb.connect(db) as connection:
        connection.execute("update ops.files set withdrawn_run_id = 1 where source = 'fred_md'")
    refresh(db, tmp_path / "mine.csv", own=OwnCurve(name, "par", "decimal"), study=study, source=name, monthly=True)

    mine = "source != 'treasury'"
    assert value(db, f"select min(yield_pct) from marts.yields where {mine}") < 0
    targets = query(db, f"select distinct target from marts.outlook where {mine} and model = 'combined'")["target"]
    assert set(targets) == {"1y", "18m", "2y", "3y", "5y", "10y", "2s10s"}
    lags = query(
        db, f"select lag_1, lag_2 from features.curve_lags where {mine} and month = '2010-10-01' and series = '2y'"
    )
    assert lags.isna().to_numpy().tolist() == [[True, False]]
    shown = cli("outlook", "--db", db, "--source", name).stdout
    assert "Left out: 20y, 2s30s, 30y, 3m, 5s30s, 6m (the source does not quote it" in shown
    assert "Left out: direct_rf_x (no FRED-MD vintage" in shown
    page = default_page(db, name).read_text()
    assert (name in page, "&lt;script&gt;" in page) == (False, True)
    assert cli("export", "--db", db, "--out", tmp_path / "out", "--format", "csv").returncode == 0
    assert f"'{name}" in set(pd.read_csv(tmp_path / "out/freshness.csv")["source"])
    assert f"small on {name}: nothing to fit" in cli("status", "--db", db).stdout


def test_particles_resumed_from_the_warehouse_end_where_a_run_from_the_start_does(demo, tmp_path):
    path, study = Path(shutil.copy(demo, tmp_path)), str(demo.with_name("bonds_small.toml"))
    with duckdb.connect(path) as connection:
        connection.execute("delete from results.fits where step = 'bond'")
        drop_unused_outputs(connection)
    load_and_fit(path, study=study, as_of=month_index("2017-05"))
    assert value(path, "select count(*) from results.particles") == 2
    load_and_fit(path, study=study)
    for table in ("particles", "bond_returns", "bond_sampler"):
        assert_same(*(query(file, f"from results.{table} order by all") for file in (path, demo)))
