"""A warehouse of format 1 opens with everything intact."""

import shutil

import duckdb
import pandas as pd
import pytest

from curvehouse.errors import CurvehouseError
from curvehouse.report.export import export
from curvehouse.store import dbt
from curvehouse.store import format as file_format
from curvehouse.store.connections import literal, reading, scalar, writing
from curvehouse.store.ownership import built_marts, model_relations, relations
from curvehouse.store.upgrading import migrate, reading_upgraded
from curvehouse_flows.commands.upgrade import upgrade
from support import ROOT, query, sha, value

# Columns of format 1 that a migration may replace or set afresh. Every other value must survive.
CHANGED = {("ops.warehouse", "format_version"), ("ops.warehouse", "dbt_state"), ("results.fits", "variant")}
USERS_OBJECTS = """create schema desk; create table desk.notes as select 'mine' as note;
    create view desk.issued as select forecast_pct from results.issued_forecasts;
    create macro desk.bp(x) as 100 * x;
    create table results.mine as select 5 as fingerprint;
    create index by_study on results.fits (study);
    create table gone (n int); create view results.broken as from gone; drop table gone"""


def columns(connection, database):
    """Each table's columns in order, with their types and constraints, outside the schemas that dbt builds."""
    rows = connection.execute(
        """select schema_name || '.' || table_name, list((column_name, data_type, is_nullable) order by column_index)
        from duckdb_columns() semi join duckdb_tables() using (table_oid)
        where database_name = ? and schema_name not in ('staging', 'features', 'marts') group by 1""",
        [database],
    )
    return dict(rows.fetchall())


def made_up(name, kind):
    """SQL for a value that differs with the row's number, n."""
    if kind.endswith("[]"):
        return "[n, n + 1]"
    by_kind = {"VARCHAR": f"'{name} ' || n", "BOOLEAN": "n = 1", "DOUBLE": "n / 3", "BLOB": "encode(n::varchar)"}
    return "make_date(2020, n, 1)" if kind in ("DATE", "TIMESTAMP") else by_kind.get(kind, "n")


@pytest.fixture
def old(tmp_path):
    """A file of format 1, with rows in every table and objects of the user's."""
    with duckdb.connect(path := tmp_path / "old.duckdb", config={"storage_compatibility_version": "v1.0.0"}) as file:
        file.execute((ROOT / "tests/formats/1.sql").read_text())
        for table, its_columns in columns(file, "old").items():
            values = ", ".join(made_up(name, kind) for name, kind, _ in its_columns)
            file.execute(f"insert into {table} select {values} from range(1, 4) t(n)")
        file.execute("delete from ops.warehouse where format_version > 1")
        file.execute(f"create schema staging; create schema features; create schema marts; {USERS_OBJECTS}")
    return path


def assert_intact(before, after):
    with duckdb.connect() as both:
        both.execute(f"attach {literal(before)} as a (read_only); attach {literal(after)} as b (read_only)")
        for table, its_columns in columns(both, "a").items():
            names = ", ".join(f'"{name}"' for name, *_ in its_columns if (table, name) not in CHANGED)
            lost = f"select {names} from a.{table} except all select {names} from b.{table}"
            assert scalar(both, f"select count(*) from ({lost})") == 0, table
            if table not in ("ops.runs", "results.fits"):  # which gain the upgrade's run, and the choices of m
                assert scalar(both, f"select (select count(*) from b.{table}) - count(*) from a.{table}") == 0, table
        users = """select definition from (
                select database_name, schema_name, sql as definition from duckdb_views()
                union all select database_name, schema_name, sql from duckdb_indexes()
                union all select database_name, schema_name, macro_definition from duckdb_functions())
            where database_name = ? and schema_name in ('desk', 'results') order by 1"""
        definitions = [both.execute(users, [name]).fetchall() for name in "ab"]
        assert definitions[0]
        assert definitions[0] == definitions[1]


def test_a_migrated_file_has_a_new_files_columns_and_every_row(old, tmp_path):
    migrate(migrated := shutil.copy(old, tmp_path / "migrated.duckdb"), old)
    assert_intact(old, migrated)
    file_format.create(new := tmp_path / "new.duckdb", is_simulated=True)
    with writing(new) as connection:
        connection.execute(USERS_OBJECTS)
    with reading(new) as expected, reading(migrated) as found:
        assert columns(found, "warehouse") == columns(expected, "warehouse")
        assert scalar(found, "select desk.bp(max(forecast_pct)) from desk.issued") == 100
        assert scalar(found, "select format_version from ops.warehouse") == file_format.current_version()


def test_a_users_table_whose_name_a_new_release_needs_stops_the_upgrade(old, monkeypatch):
    monkeypatch.setattr("curvehouse.store.upgrading.model_relations", lambda: {"marts.outlook", "marts.added"})
    with writing(old) as connection:
        connection.execute("create table marts.outlook (n int); create table marts.Added as select 7")
    before = sha(old)
    with pytest.raises(CurvehouseError, match=r"your own marts\.added, so"):
        upgrade(old)
    assert sha(old) == before


def test_what_dbt_no_longer_builds_is_dropped_and_a_users_table_beside_it_is_not(old, monkeypatch):
    monkeypatch.setattr("curvehouse.store.upgrading.model_relations", set)
    with writing(old) as connection:
        connection.execute("create table marts.outlook (n int); create table marts.mine (n int)")
    migrate(old, old)
    with reading(old) as connection:
        assert [name for name in relations(connection) if name.startswith("marts.")] == ["marts.mine"]


def test_reading_an_old_file_upgrades_a_copy_and_leaves_the_file_alone(old, tmp_path, monkeypatch, capsys):
    built = []
    monkeypatch.setattr(dbt.Builder, "run", lambda builder, _: built.append(builder._warehouse))
    with duckdb.connect(old) as connection:  # as a writer that died leaves it
        connection.execute("pragma disable_checkpoint_on_shutdown; insert into desk.notes values ('unsaved')")
    before = {path: sha(path) for path in tmp_path.iterdir()}
    with reading_upgraded(old) as connection:
        assert scalar(connection, "select format_version from ops.warehouse") == file_format.current_version()
        assert scalar(connection, "select count(*) from desk.notes") == 2
    assert "`curvehouse upgrade`" in capsys.readouterr().err
    assert {path: sha(path) for path in tmp_path.iterdir()} == before
    assert len(before) == 2
    assert built
    assert not any(path.exists() for path in built)


def test_the_real_warehouse_of_format_1_is_read_as_it_is_and_upgrades_whole(real_data, tmp_path):
    if not (archive := real_data.parent / "releases/format_1.zip").exists():
        pytest.skip("needs releases/format_1.zip beside the real data (see docs/development.md)")
    shutil.unpack_archive(archive, tmp_path)
    before = tmp_path / "format_1.duckdb"
    with reading(before) as connection:
        assert {name for name in relations(connection) if not name.startswith("desk.")} == file_format.relations_of(1)
        marts = built_marts(connection)
        assert export(connection, tmp_path / "out", "parquet", all_vintages=False) == len(marts) > 40
    upgrade(after := shutil.copy(before, tmp_path / "upgraded.duckdb"))
    assert_intact(before, after)
    assert value(after, "select count(*) from desk.ten_year") == value(before, "select count(*) from desk.ten_year") > 0
    # These come from ledger rows that the migration changes. Two rules that give one m tie, so either may be chosen.
    chosen = "select model, horizon_months, response, columns_per_split from marts.forest_tuning where is_chosen"
    for sql in (chosen, "from marts.macro_forecasts", "from marts.bond_sampler", "from marts.daily_actions"):
        was, now = (query(path, f"{sql} order by all") for path in (before, after))
        assert len(was)
        pd.testing.assert_frame_equal(was, now, rtol=1e-12)
    with reading(after) as connection:
        assert model_relations() <= set(relations(connection))
        assert set(marts) <= set(built_marts(connection))
