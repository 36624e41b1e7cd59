"""What users keep in the warehouse neither comes to harm nor gets in the way."""

import pytest

from curvehouse.errors import CurvehouseError
from curvehouse.store import dbt, results
from curvehouse.store import format as file_format
from curvehouse.store.connections import reading, scalar, writing
from curvehouse.store.ownership import model_relations, relations
from support import refresh

SCHEMAS = ("main", "ops", "raw", "results", "staging", "features", "marts", "draft", "warehouse")


@pytest.fixture
def bare(tmp_path):
    file_format.create(path := tmp_path / "w.duckdb", is_simulated=False)
    return path


def test_only_our_own_unused_outputs_are_dropped(bare):
    with writing(bare) as connection:
        connection.execute("create table results.mine as select 5::bigint as fingerprint")
        connection.execute("insert into results.forecasts by name select 5 fingerprint, '2y' target, 1 forecast_pct")
        results.drop_unused_outputs(connection)
        assert [scalar(connection, f"select count(*) from results.{name}") for name in ("mine", "forecasts")] == [1, 0]


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("create table marts.outlook__dbt_backup (n int)", r"your own marts\.outlook__dbt_backup"),
        ("create view marts.Yields__dbt_tmp as select 1", r"your own marts\.yields__dbt_tmp"),
        ("create macro ln(x) as 0", r"macro main\.ln hides"),
    ],
)
def test_an_object_that_dbt_would_drop_or_mistake_stops_the_build(bare, tmp_path, sql, message):
    with writing(bare) as connection:
        connection.execute(f"create schema marts; {sql}")
    with pytest.raises(CurvehouseError, match=message):
        dbt.Builder(bare, tmp_path).build_features()


def test_a_refresh_leaves_users_objects_in_every_schema(db, study):
    with writing(db) as connection:
        assert model_relations() <= set(relations(connection))
        for schema in SCHEMAS:
            connection.execute(
                f"""create schema if not exists {schema};
                create table {schema}.df as select 5::bigint as fingerprint;
                create table gone (n int); create view {schema}.broken as from gone; drop table gone;
                create macro {schema}.outlook_rows() as table from marts.outlook;
                create macro {schema}.gamma(x) as x"""
            )
        connection.execute("create table planned (n int); create index by_source on features.zero_curves (source)")
        before = relations(connection)
    refresh(db, study=study)
    with reading(db) as connection:
        assert relations(connection) == before
        assert scalar(connection, "select list(index_name) from duckdb_indexes()") == ["by_source"]
        for schema in SCHEMAS:
            assert scalar(connection, f"from warehouse.{schema}.df") == 5
            assert scalar(connection, f"select count(*) from warehouse.{schema}.outlook_rows()")
