import os
import subprocess
import sys
from contextlib import contextmanager

import duckdb
import pytest

from curvehouse.errors import CurvehouseError
from curvehouse.store import format as file_format
from curvehouse.store.connections import writing
from curvehouse.store.ownership import relations
from curvehouse.store.workspace import Workspace
from support import sha, value


@contextmanager
def held(path, sql="select 1", read_only=False):
    """Another program has the file open. It is killed at the end."""
    code = (
        f"import duckdb; c = duckdb.connect({str(path)!r}, read_only={read_only}); c.execute({sql!r}); print(); input()"
    )
    with subprocess.Popen([sys.executable, "-u", "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        assert other.stdout.readline()
        try:
            yield
        finally:
            other.kill()


def republish(path, between=lambda: None, is_simulated=False):
    with (workspace := Workspace(path)).locked():
        workspace.start_draft(is_simulated=is_simulated)
        with writing(workspace.draft) as connection:
            connection.execute("create or replace table marker as select 1")
        between()
        workspace.publish()


def test_a_reader_does_not_block_a_swap(db):
    db.chmod(0o640)
    with held(db, read_only=True):
        republish(db)
    assert (value(db, "from marker"), db.stat().st_mode & 0o777) == (1, 0o640)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root may give a file away")
def test_the_swap_keeps_owner_and_group(db):
    os.chown(db, 1234, 5678)
    republish(db)
    assert (db.stat().st_uid, db.stat().st_gid) == (1234, 5678)


def test_a_writer_is_refused_and_its_unsaved_commits_survive_its_death(db):
    with held(db, "create table mine as select 7"), pytest.raises(CurvehouseError, match="open for writing"):
        republish(db)
    assert db.with_suffix(".duckdb.wal").exists()
    republish(db)
    assert value(db, "from mine") == 7


def test_a_change_made_during_a_refresh_is_not_overwritten(db):
    def user_writes():
        with duckdb.connect(db) as connection:
            connection.execute("create table mine as select 7")

    with pytest.raises(CurvehouseError, match="changed during the refresh"):
        republish(db, user_writes)
    assert value(db, "from mine") == 7


def test_a_second_refresh_is_refused_and_leaves_the_first_alone(db):
    def second():
        with pytest.raises(CurvehouseError, match="Another refresh"):
            republish(db)

    republish(db, second)
    assert value(db, "from marker") == 1


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("update ops.warehouse set format_version = 99", "format 99.*Upgrade"),
        ("drop table ops.warehouse", "not a curvehouse warehouse"),
        ("update ops.warehouse set is_simulated = true", "holds simulated data"),
    ],
)
def test_a_file_that_is_not_ours_to_change_is_refused_untouched(db, sql, message):
    with duckdb.connect(db) as connection:
        connection.execute(sql)
    before = sha(db)
    with pytest.raises(CurvehouseError, match=message):
        republish(db)
    assert sha(db) == before


def test_a_name_that_would_break_queries_is_refused(tmp_path):
    with pytest.raises(CurvehouseError, match="named like a schema"):
        republish(tmp_path / "marts.duckdb")


def test_migrations_run_in_order_and_once(db, monkeypatch):
    steps = ["create table ops.added as select 1 as n", "update ops.added set n = n + 1"]
    with writing(db) as connection:
        ours = set(relations(connection))
    monkeypatch.setattr(file_format, "relations_of", lambda version: ours)
    monkeypatch.setattr(file_format, "MIGRATIONS", [*file_format.MIGRATIONS, *steps])
    republish(db)
    republish(db)
    assert value(db, "from ops.added") == 2
    assert value(db, "select format_version from ops.warehouse") == file_format.current_version()
