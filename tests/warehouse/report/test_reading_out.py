"""The report, exports, other programs' view of the file, and the SQL in the docs."""

import os
import re
import shutil
import subprocess
import sys

import duckdb
import pytest

from curvehouse.errors import CurvehouseError
from curvehouse.report.dictionary import data_dictionary
from curvehouse.report.export import export
from curvehouse.report.morning.records import verdict
from curvehouse.store.connections import reading
from support import ROOT, cli, query

COOKBOOK = re.findall(r"## (.*?)\n.*?```sql\n(.*?)```", (ROOT / "docs/cookbook.md").read_text(), re.DOTALL)


@pytest.mark.parametrize(("question", "sql"), COOKBOOK, ids=[question for question, _ in COOKBOOK])
def test_every_cookbook_query_has_an_answer(demo, question, sql):
    assert len(query(demo, sql))


def test_the_data_dictionary_is_up_to_date(small):
    with reading(small) as connection:
        assert data_dictionary(connection) == (ROOT / "docs/data_dictionary.md").read_text(), "run: make dictionary"


def test_a_loss_is_called_a_loss():
    cases = [(1.2, 0.01), (1.02, 0.5), (1.001, 0.01), (0.9, None), (None, None)]
    assert [verdict(*case) for case in cases] == ["loses clearly", "loses", "level", "ahead", "no record"]


def test_export_says_which_marts_are_empty_and_what_fills_them(small, tmp_path):
    shown = cli("export", "--db", small, "--out", tmp_path / "out").stdout
    empty = {
        path.stem for path in tmp_path.glob("out/*.parquet") if not duckdb.sql(f"from '{path}' limit 1").fetchall()
    }
    assert set(", ".join(re.findall("Empty: (.*)", shown)).split(", ")) == empty
    assert re.search(r"macro_outlook.*\n  Filled by: curvehouse refresh --study macro_transformations\n", shown)


@pytest.mark.parametrize("client", ["this", "old"])
def test_every_mart_works_renamed_or_attached_under_another_name(demo, tmp_path, client):
    if not (python := sys.executable if client == "this" else os.environ.get("CURVEHOUSE_TEST_OLD_CLIENT")):
        pytest.skip("set CURVEHOUSE_TEST_OLD_CLIENT to a Python with duckdb 1.1")
    path = shutil.copy(demo, tmp_path / "renamed.db")
    marts = query(demo, "select table_name from information_schema.tables where table_schema = 'marts'")[
        "table_name"
    ].tolist()
    code = f"""import duckdb
for way, prefix in ((lambda: duckdb.connect({str(path)!r}, read_only=True), ''), (duckdb.connect, 'rates.')):
    with way() as connection:
        if prefix:
            connection.execute("attach '{path}' as rates (read_only){"; use rates" * (client == "old")}")
        print([connection.execute(f'select count(*), max(hash(t)) from {{prefix}}marts."{{m}}" t').fetchall()[0][0]
        for m in {marts}])"""
    result = subprocess.run([python, "-c", code], capture_output=True, text=True)
    with reading(demo) as connection:
        expected = [connection.sql(f'select count(*) from marts."{mart}"').fetchall()[0][0] for mart in marts]
    assert result.stdout.splitlines() == [str(expected)] * 2, result.stderr


def test_an_export_replaces_its_own_folder_whole_and_no_other(small, tmp_path):
    with reading(small) as connection:
        export(connection, tmp_path / "out", "csv", all_vintages=False)
        assert duckdb.sql(f"select count(distinct vintage_month) from '{tmp_path}/out/macro.csv'").fetchall() == [(1,)]
        count = export(connection, tmp_path / "out", "parquet", all_vintages=True)
        assert (len(list(tmp_path.glob("out/*.parquet"))), list(tmp_path.glob("out/*.csv"))) == (count, [])
        for mart in ("outlook", "macro"):
            assert not connection.sql(f"from marts.{mart} except from '{tmp_path}/out/{mart}.parquet'").fetchall()
        (tmp_path / "out/notes.txt").write_text("mine")
        with pytest.raises(CurvehouseError, match="did not write"):
            export(connection, tmp_path / "out", "csv", all_vintages=False)
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
