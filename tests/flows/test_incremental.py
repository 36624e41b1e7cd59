"""A refresh that builds only what has changed leaves what a full rebuild would."""

import shutil
from datetime import date, timedelta
from unittest.mock import patch

import pandas as pd
import pytest

from curvehouse.errors import CurvehouseError
from curvehouse.project import project_folder
from curvehouse.store import dbt, dbt_changes
from curvehouse.store import format as file_format
from curvehouse.store.connections import scalar, writing
from curvehouse.store.ownership import model_relations
from support import query, refresh, revisions

pytestmark = pytest.mark.slow


def assert_equals_a_rebuild(db, folder):
    with writing(rebuilt := shutil.copy(db, folder / "rebuilt.duckdb")) as connection:
        connection.execute("update ops.warehouse set dbt_state = null")
    dbt.Builder(rebuilt, folder / "dbt").build_marts()
    with writing(db) as left, writing(rebuilt) as right:
        for name in sorted(name for name in model_relations() if name.startswith("marts.")):
            # Sums in marts may differ in their last bits, so the doubles are no part of the order.
            keys = [f'"{row[0]}"' for row in left.sql(f"describe {name}").fetchall() if row[1] != "DOUBLE"]
            sql = f"from {name} order by {', '.join(keys)}, columns(*)"
            pd.testing.assert_frame_equal(left.sql(sql).df(), right.sql(sql).df(), rtol=1e-9, atol=1e-9, obj=name)


def test_every_mart_equals_a_full_rebuild_after_loads_revisions_and_withdrawals(earlier, files, study, tmp_path):
    db = shutil.copy(earlier, tmp_path / "w.duckdb")
    refresh(db, files, study=study, skip=["report"])
    refresh(db, *revisions(files, tmp_path), command="load")
    assert query(db, "from marts.forecasts where is_stale").size
    assert_equals_a_rebuild(db, tmp_path)
    refresh(db, study=study, withdraw="revised.csv", skip=["report"])
    assert_equals_a_rebuild(db, tmp_path)
    with patch.object(dbt.Builder, "run", side_effect=AssertionError("dbt started with nothing new")):
        refresh(db, files, study=study, skip=["report"])


MODELS = {
    "features/any_target.sql": "{{ config(materialized='table') }} select count(*) > 0 as has_any from TARGETS",
    "marts/from_any_target.sql": "{{ config(materialized='table') }} from {{ ref('any_target') }}",
    "marts/dated.sql": "{{ config(materialized='table') }} select {{ the_day() }} as day",
    "marts/n_runs.sql": "{{ config(materialized='table') }} select count(*) as n from {{ source('ops', 'runs') }}",
    "macros/the_day.sql": "{% macro the_day() %} current_date {% endmacro %}",
    "tests/few_targets.sql": "from TARGETS offset 2",
    "staging/sources.yml": "sources: [{name: ops, tables: [{name: runs}, {name: own_targets}]}]",
}


def use_project(models, tmp_path, monkeypatch):
    project = tmp_path / "project"
    shutil.copytree(project_folder() / "models_sql/macros/dbt", project / "models_sql/macros")
    shutil.copy(project_folder() / "profiles.yml", project)
    settings = (project_folder() / "dbt_project.yml").read_text().splitlines()
    (project / "dbt_project.yml").write_text("\n".join(line for line in settings if not line.startswith("on-run-")))
    for name, text in models.items():
        (path := project / "models_sql" / name).parent.mkdir(exist_ok=True)
        path.write_text(text.replace("TARGETS", "{{ source('ops', 'own_targets') }}"))
    monkeypatch.setattr(dbt, "project_folder", lambda: project)
    monkeypatch.setattr("curvehouse.store.dbt_project.user_cache_path", lambda _: tmp_path)
    return project


def test_a_large_table_is_rebuilt_into_the_space_that_it_had(tmp_path, monkeypatch):
    noise = "{{ config(materialized='table') }} select random() as x from range(1000000), TARGETS"
    use_project({"staging/sources.yml": MODELS["staging/sources.yml"], "marts/noise.sql": noise}, tmp_path, monkeypatch)
    file_format.create(db := tmp_path / "w.duckdb", is_simulated=True)
    sizes = []
    for sql in ("insert into ops.own_targets values ('7y')", "update ops.own_targets set target = '4y'"):
        with writing(db) as connection:
            connection.execute(sql)
        dbt.Builder(db, tmp_path / "dbt").build_marts()
        sizes.append(db.stat().st_size)
    assert 6e6 < sizes[1] < 1.3 * sizes[0]


def test_what_is_rebuilt_follows_the_graph_the_clock_and_the_project(tmp_path, monkeypatch):
    project = use_project(MODELS, tmp_path, monkeypatch)
    file_format.create(db := tmp_path / "w.duckdb", is_simulated=True)
    run = dbt.Builder.run

    def done_after(sql):
        with writing(db) as connection:
            connection.execute(sql)
        results = []
        with patch.object(dbt.Builder, "run", lambda *arguments: results.extend(run(*arguments).results)):
            dbt.Builder(db, tmp_path / "dbt").build_marts()
        return {result.node.name for result in results if result.status != "no-op"}

    everything, add = done_after("select 1"), "insert into ops.own_targets values ('7y')"
    assert len(everything) == 5
    assert done_after(add) == {"any_target", "from_any_target", "few_targets"}
    assert done_after(add) == {"any_target", "few_targets"}
    assert done_after("insert into ops.runs by name select 1 run_id, 'load' command, now() started_at") == {"n_runs"}
    assert done_after("drop table marts.dated; update marts.n_runs set n = 9") == {"dated", "n_runs"}
    with patch.object(dbt_changes, "date") as calendar:
        calendar.today.return_value = date.today() + timedelta(1)
        assert done_after("select 1") == {"dated"}
    (project / "models_sql/macros/the_day.sql").write_text("{% macro the_day() %} 7 {% endmacro %}")
    assert done_after("select 1") == everything
    with writing(db) as connection:
        assert scalar(connection, "from marts.dated") == 7
    for sql in (add, "select 1"):  # a test that failed is still due
        with pytest.raises(CurvehouseError, match="few_targets"):
            done_after(sql)
