"""Studies with targets, plugins and settings of their own."""

import shutil

import numpy as np
import pandas as pd
import pytest

from curvehouse.errors import CurvehouseError
from curvehouse_flows.commands.refresh import _unsubscribe
from curvehouse_flows.request import Request
from curvehouse_flows.studies import load_study, validate
from curvehouse_models.forecasters import Forecast, Forecaster, registry
from support import SMALL_STUDY, assert_same, cli, load_and_fit, query, refresh, value
from worlds import OnAnIndicator, plugins

TARGETS = ["7y", "3m10y", "2s5s10s"]


@pytest.fixture(scope="session")
def desk(shared, small):
    def build(folder):
        text = SMALL_STUDY.replace('"direct_rf"]', '"forward", "on_pmi"]').replace("recession_probability = true", "")
        (folder / "desk.toml").write_text(f'targets = ["7Y", "3m10y", "2s5s10s"]\n{text}')
        with plugins({"on_pmi": OnAnIndicator()}):
            refresh(shutil.copy(small, folder / "w.duckdb"), study=str(folder / "desk.toml"), monthly=True)

    return shared("desk", build) / "w.duckdb"


def test_own_targets_get_bands_records_and_par_equivalents(desk, small):
    rows = query(desk, "from marts.outlook where study = 'desk' and model = 'combined' and horizon_months = 1")
    assert rows.sort_values("sort_order")["target"].tolist() == ["7y", "2s5s10s", "3m10y"]
    assert rows[["lower_80_pct", "relative_rmse", "par_equivalent_pct", "forward_pct"]].notna().all(axis=None)
    assert set(query(desk, "from marts.forecasts_as_issued where study = 'desk'")["target"]) == set(TARGETS)
    assert_same(
        *(query(file, "from marts.outlook where study = 'small' order by all").iloc[:, :16] for file in (desk, small))
    )


def test_a_butterfly_is_twice_the_belly_less_the_wings(desk):
    def combined(study):
        sql = f"from marts.outlook where study = '{study}' and model = 'dnss_ar' and horizon_months = 3"
        return query(desk, sql).set_index("target")[["origin_pct", "forecast_pct", "forward_pct"]]

    own, default = combined("desk"), combined("small")
    np.testing.assert_allclose(own.loc["2s5s10s"], 2 * default.loc["5y"] - default.loc["2y"] - default.loc["10y"])
    np.testing.assert_allclose(own.loc["3m10y"], default.loc["10y"] - default.loc["3m"])


def test_no_change_in_par_terms_is_the_publishers_quote(desk, files):
    quote = next(line for line in (files / "DGS7.csv").read_text().splitlines() if line.startswith("2010-12-31"))
    sql = "select par_equivalent_pct from marts.outlook where model = 'random_walk' and target = '7y'"
    assert value(desk, sql) == pytest.approx(float(quote.split(",")[1]), abs=1e-9)


def test_a_model_whose_series_is_not_loaded_says_so(desk):
    assert set(query(desk, "from marts.left_out where model = 'on_pmi'")["reason"]) == {
        "the series 'pmi' is not loaded"
    }


def test_a_loaded_series_reaches_a_plugin_only_as_far_as_it_had_been_published(desk, tmp_path):
    db, months = shutil.copy(desk, tmp_path / "w.duckdb"), pd.period_range("2001-01", "2010-12", freq="M")
    pmi = pd.Series(np.random.default_rng(0).normal(50, 3, len(months)).round(1), months, name="pmi")
    pmi.to_csv(tmp_path / "pmi.csv", index_label="date")
    loaded = cli("load", tmp_path / "pmi.csv", "--series", "pmi", "--lag-days", "3", "--db", db)
    assert loaded.returncode == 0, loaded.stderr
    with plugins({"on_pmi": OnAnIndicator()}):
        load_and_fit(db, study=str(desk.with_name("desk.toml")))
    sql = """select origin_month, forecast_pct - origin_pct from marts.forecasts
        where model = 'on_pmi' and target = '7y' and horizon_months = 1"""
    found = query(db, sql).to_numpy()
    assert len(found) == 36
    for origin, change in found:
        published = pmi[months < pd.Period(origin, "M")]  # the origin's own month comes out three days later
        assert change == pytest.approx(2 * published.mean())


def test_a_fit_lists_the_files_behind_it(small):
    sql = """select file_name from results.fits join results.file_sets using (file_set) join marts.files using (file_id)
        where step = 'forecast' and model = '{}' and origin_month = '2010-06-01' and horizon_months = 1"""
    curve, with_macro = (set(query(small, sql.format(model))["file_name"]) for model in ("direct_rf", "direct_rf_x"))
    assert {"DGS2.csv", "DGS10.csv"} <= curve
    assert all(name.startswith("DGS") for name in curve)
    assert with_macro - curve == {"2010-05.csv"}


class Broken(Forecaster):
    def forecast(self, known, horizon, *, seed):
        raise KeyError("mine")


@pytest.mark.parametrize(("installed", "cause"), [({}, "has no model 'on_pmi'"), ({"on_pmi": Broken()}, "KeyError")])
def test_a_subscribed_study_that_cannot_run_stops_no_other(desk, tmp_path, study, monkeypatch, installed, cause):
    monkeypatch.setattr(
        "curvehouse_flows.selection.load_study", lambda name: load_study(study if name == "live" else name)
    )
    with plugins(installed):
        [warning] = load_and_fit(shutil.copy(desk, tmp_path / "w.duckdb")).warnings
    assert cause in warning
    assert warning.endswith("curvehouse refresh --study desk --source treasury --no-monthly")


def test_it_can_be_unsubscribed(desk, tmp_path, monkeypatch):
    monkeypatch.setattr("curvehouse.store.dbt.Builder.run", lambda *_: None)
    path = shutil.copy(desk, tmp_path / "w.duckdb")
    assert _unsubscribe(Request(path, study="desk", source="treasury", monthly=False))
    assert not value(path, "select bool_or(is_monthly) from results.studies")
    assert value(path, "select count(*) from marts.forecasts where study = 'desk'") > 0


def test_a_plain_subclass_can_declare_its_inputs(monkeypatch):
    class Plain(Forecaster):
        inputs = ("pmi",)
        uses_macro = True

        def forecast(self, known, horizon, *, seed):
            return Forecast(known.values[-1])

    class Entry:
        def load(self):
            return Plain

    monkeypatch.setattr(registry, "entry_points", lambda group: {"plain": Entry()})
    model, _ = registry.find_forecaster("plain")
    assert (model.inputs, model.uses_macro) == (("pmi",), True)


@pytest.mark.parametrize(
    "absurd",
    [
        {"forest": {"min_leaf": 10**30}},
        {"forest": {"trees": 10**9}},
        {"window_months": 10**30},
        {"seed": 2**70},
        {"targets": ["10s2s"]},
        {"targets": []},
        {"tuning": {"first_target": "2014-01", "last_target": "2010-01"}},
    ],
)
def test_absurd_settings_are_refused_by_name(absurd):
    settings = {"name": "x", "models": ["direct_rf"], "first_origin": "2010-01", "first_scored_origin": "2010-01"}
    with pytest.raises(CurvehouseError, match=next(iter(absurd))):
        validate(settings | absurd, "x.toml")


def test_real_time_macro_cells_are_tuned_on_blocked_folds_unless_the_study_says_otherwise():
    study = load_study("macro_transformations")
    assert [study.folds_for(data) for data in ("revised", "real_time")] == ["random", "blocked"]
    assert study.model_copy(update={"folds": "random"}).folds_for("real_time") == "random"
