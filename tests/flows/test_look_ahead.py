"""Change the future, and find the past unchanged: for every forecaster, through the real feature tables."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from curvehouse.store import dbt
from curvehouse.store.checkpoints import Checkpoints
from curvehouse.store.connections import writing
from curvehouse_flows.plans.inputs import Inputs
from curvehouse_flows.plans.planner import plan_study
from curvehouse_flows.plans.tasks import Scope, fits_of
from curvehouse_flows.runner import Runner, local_processes
from curvehouse_flows.studies import validate
from curvehouse_models.forecasters.registry import BUILT_IN
from curvehouse_models.macro.learners import LEARNERS
from curvehouse_models.walk_forward import month_index

LAST_ORIGIN = month_index("2014-06")
ORIGINS = {"first_origin": "2014-05", "first_scored_origin": "2014-05"}
CURVE = ORIGINS | {"horizons": [3], "forest": {"trees": 5}, "window_months": 60}
STUDIES = {
    **{name: CURVE | {"models": [name]} for name in BUILT_IN},
    **{
        f"{name}_on_f": CURVE
        | {"models": [f"{name}_on_f"], "first_origin": "2014-06", "first_scored_origin": "2014-06"}
        for name in LEARNERS
    },
    "random_forest_on_x_marx_level": CURVE | {"models": ["random_forest_on_x_marx_level"]},
    "combined, bands and probits": CURVE
    | {"models": ["combined"], "first_origin": "2011-06", "recession_probability": True},
    "tuned forest": CURVE
    | {"models": ["dns_rf_x"], "tuning": {"first_target": "2014-01", "last_target": "2014-05", "trees": 3}},
    "macro": ORIGINS
    | {
        "kind": "macro",
        "first_real_time_origin": "2014-06",
        "cells": [
            {"models": ["ar", "fm", *LEARNERS], "targets": ["UNRATE"], "horizons": [2]},
            {
                "models": ["random_forest"],
                "feature_sets": ["F-X-MARX-Level", "MAF"],
                "targets": ["CPIAUCSL"],
                "target_types": ["path_average"],
                "horizons": [2],
            },
        ],
    },
    "bonds": ORIGINS | {"kind": "bonds", "models": ["m0", "lf010"], "horizons": [3], "particles": 200},
    "cycle": ORIGINS | {"kind": "cycle", "models": ["real_time", "probit"], "first_month": "1998-01"},
    "daily": {"kind": "daily", "models": ["uniform"], "seeds": [0], "first_day": "2013-09-01", "passes": 1},
}
SWARMS = ("dnss_ar_pso", "dnss_rf_pso", "dnss_rf_pso_x")
ANOTHER_FUTURE = """
    update raw.curve_quotes set yield_pct = yield_pct * 1.3 + maturity_months / 100 where quote_date >= '2014-07-01';
    update raw.series set value = if(series = 'USREC', 1 - value, value + 1)
        where observation_date >= case series when 'USREC' then date '2012-07-01' when 'FEDFUNDS' then '2014-06-01'
        else '2014-07-01' end
        or series = 'GDPC1';
    update raw.gdp_vintages set value = value + year(quarter) % 3 * 99 where vintage_month >= '2014-06-01';
    -- Every figure is revised from vintage 2014-06 on.
    set variable cut = 1000 * datediff('month', date '1970-01-01', date '2014-06-01');
    insert into raw.macro_values select series, month, value * (1 + month(month) / 50), greatest(valid_from,
    getvariable('cut')), valid_to
        from raw.macro_values where valid_to > getvariable('cut');
    delete from raw.macro_values where valid_from >= getvariable('cut') and rowid < getvariable('n');
    update raw.macro_values set valid_to = least(valid_to, getvariable('cut')) where rowid < getvariable('n');
    update raw.macro_editions set content = content + 1 where vintage_month >= '2014-06-01';
"""
EXTRAS = """
    insert into raw.gdp_vintages select s.file_id, e.vintage_month, s.observation_date, s.value from raw.series s
        join raw.macro_editions e on s.observation_date < e.vintage_month - interval 4 month where s.series = 'GDPC1';
    delete from results.fits;
    set variable n = (select max(rowid) + 1 from raw.macro_values);
"""


@pytest.fixture(scope="session")
def worlds(shared, demo):
    def build(folder):
        for name, change in (("same", ""), ("changed", ANOTHER_FUTURE)):
            path = Path(shutil.copy(demo, folder / f"{name}.duckdb"))
            with writing(path) as connection:
                connection.execute(EXTRAS + change)
                for (table,) in connection.sql(
                    "select table_name from duckdb_tables() where schema_name = 'results'"
                ).fetchall():
                    connection.execute(f"delete from results.{table}")
                # A short history for the swarms, which fit every month of it.
                connection.execute(
                    """insert into ops.files select * replace (file_id + 9000 as file_id, 'short' as source)
                    from ops.files where source = 'treasury';
                    insert into raw.curve_quotes select * replace (file_id + 9000 as file_id) from raw.curve_quotes
                    where quote_date >= '2011-06-01'"""
                )
            if change:
                dbt.build_features(path, folder / "dbt")
        dbt.build_features(folder / "same.duckdb", folder / "dbt")

    return shared("worlds", build)


def outputs(world, settings, folder, last_origin):
    study = validate({"name": "test"} | settings, "test")
    path = Path(shutil.copy(world, folder / f"{last_origin}{world.name}"))
    with writing(path) as connection, closing(Checkpoints(path.with_suffix(".sqlite"))) as checkpoints:
        plan = plan_study(Inputs(connection), study, Scope(study.models, study.horizons, last_origin))
        Runner(connection, checkpoints, local_processes(1), is_local=True).run("test", plan)
        return {fit: checkpoints.load(fit.fingerprint) for fit in fits_of(plan) if fit.step != "confidence_set"}


@pytest.mark.parametrize("name", [*(name for name in STUDIES if name not in SWARMS), "swarms"])
def test_another_future_leaves_the_past_as_it_was(worlds, tmp_path, name):
    swarms = CURVE | {"models": SWARMS, "source": "short", "min_window_months": 36}
    same, changed = (
        outputs(worlds / f"{world}.duckdb", STUDIES.get(name, swarms), tmp_path, LAST_ORIGIN)
        for world in ("same", "changed")
    )
    newest = [output for fit, output in same.items() if fit.origin_month == LAST_ORIGIN]
    assert newest
    assert not any("reasons" in output for output in newest)
    assert repr(same) == repr(changed)


def test_the_other_future_does_change_what_comes_after(worlds, tmp_path):
    same, changed = (
        outputs(worlds / f"{world}.duckdb", STUDIES["direct_rf_x"], tmp_path, LAST_ORIGIN + 1)
        for world in ("same", "changed")
    )
    for (fit, output), (other_fit, other) in zip(same.items(), changed.items(), strict=True):
        if fit.step == "forecast":
            assert (fit == other_fit) == (output == other) == (fit.origin_month <= LAST_ORIGIN)
