"""Read commands write over nothing that they did not make."""

import json
import os

import duckdb
import pytest

from curvehouse.errors import CurvehouseError
from curvehouse.report import page, query
from curvehouse.report.export import export
from curvehouse.report.page_file import default_page, save_page
from curvehouse.store import format as file_format
from curvehouse.store.connections import reading, writing

PAGE = "<!doctype html>\n<html>new</html>"


@pytest.fixture
def bare(tmp_path, monkeypatch):
    """A warehouse with one mart, in the working folder."""
    monkeypatch.chdir(tmp_path)
    file_format.create(path := tmp_path / "w.duckdb", is_simulated=False)
    with writing(path) as connection:
        connection.execute("create schema marts; create table marts.yields as from (values ('a', 1), ('b', 2)) t(k, n)")
    return path


@pytest.fixture
def sql(bare, capsys):
    def run(text):
        with reading(bare) as connection:
            query.print_query(connection, text, "json")
        return json.loads(capsys.readouterr().out)

    return run


@pytest.mark.parametrize(
    "text",
    [
        "copy (select 1) to 'other.txt'",
        "explain analyze copy (select 1) to 'other.txt'",
        "/* é */ EXPLAIN (analyze, format json) -- select\n COPY (select 1) to 'other.txt'",
        "explain analyze export database 'folder'",
        "explain analyze attach 'new.duckdb'",
        "with a as (copy (select 1) to 'other.txt') select 1",
        "explain analyze with a as materialized ( /* é */ Copy (select 1) to 'other.txt') select 1",
        "copy (pivot marts.yields on k using sum(n)) to 'other.txt'",
        "explain analyze copy (pivot marts.yields on k using sum(n)) to 'other.txt'",
        "from enable_profiling(save_location := 'other.txt')",
        "from enable_logging(storage := 'file', storage_path := 'folder')",
        "",
    ],
)
def test_sql_writes_no_file(sql, tmp_path, text):
    (other := tmp_path / "other.txt").write_text("mine")
    with pytest.raises(CurvehouseError):
        sql(text)
    assert (other.read_text(), {path.name for path in tmp_path.iterdir()}) == ("mine", {"other.txt", "w.duckdb"})


def test_sql_runs_every_kind_of_read(sql, tmp_path):
    (tmp_path / "copy.csv").write_text("k,copy\nb,7\n")
    assert sql("select n, (copy) as copy from marts.yields join 'copy.csv' using (k)") == [{"n": 2, "copy": 7}]
    assert sql("pivot marts.yields on k using sum(n);") == [{"a": 1, "b": 2}]
    assert sql("with p as (pivot marts.yields on k using sum(n)) select b from p") == [{"b": 2}]
    assert sql("show tables") == [{"name": "yields"}]
    assert sql("from yields where n = 3") == []
    for explain in ("explain", "explain analyze", "explain (analyze, format json)"):
        assert "yields" in sql(f"{explain} (from marts.yields)")[0]["explain_value"]


def test_json_keeps_every_column_and_is_valid(sql):
    assert sql("select 1 as a, 2 as a, 3 as a_1, 4 as a") == [{"a": 1, "a_2": 2, "a_1": 3, "a_3": 4}]
    assert sql("select ['nan'::double] as a, map {date '2020-01-01': 1.5} as b") == [
        {"a": [None], "b": {"2020-01-01": 1.5}}
    ]


def test_json_prints_a_row_before_it_fetches_the_next(sql, monkeypatch, capsys):
    def rows(_):
        yield (1,)
        assert capsys.readouterr().out == '[{"n": 1}'
        raise StopAsyncIteration

    monkeypatch.setattr(query, "_rows", rows)
    with pytest.raises(StopAsyncIteration):
        sql("select 1 as n")


@pytest.mark.parametrize("name", ["w.duckdb", "other.duckdb", "link.html", "notes.html", "."])
def test_a_report_replaces_nothing_but_a_report(bare, tmp_path, name):
    duckdb.connect(tmp_path / "other.duckdb").close()
    (tmp_path / "link.html").symlink_to("other.duckdb")
    (tmp_path / "notes.html").write_text("<!doctype html>\n<title>On curvehouse</title>")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(CurvehouseError, match="not a report"):
        page.write_report(bare, tmp_path / name)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_report_from_the_first_release_is_replaced(bare):
    bare.with_suffix(".html").write_text(
        """<!doctype html>\n<html lang="en">\n<head>\n<meta http-equiv="Content-Security-Policy" """
        """content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">\n<title>Yield-curve outlook, May"""
    )
    assert default_page(bare, "treasury") == bare.with_suffix(".html")


def test_each_source_has_its_own_page_beside_the_warehouse(bare):
    sources = ["treasury", "uk", "UK", "../uk", "a/b", "a_b", "é" * 300, "é" * 301]
    for _ in range(2):
        for source in sources:
            save_page(PAGE, default_page(bare, source))
    names = {path.name.lower() for path in bare.parent.glob("*.html")}
    assert len(names) == len(sources)
    assert {"w.html", "w.source-uk.html"} <= names


def test_a_users_file_keeps_the_default_pages_name(bare):
    bare.with_suffix(".html").write_text("mine")
    assert default_page(bare, "treasury").name == "w.2.html"


def test_a_second_sources_report_leaves_the_first(db, monkeypatch):
    monkeypatch.setattr(page, "render", lambda _, study, source, model: f"{PAGE}{source}")
    with writing(db) as connection:
        connection.execute(
            """create table both_sources as from marts.outlook union all select * replace ('uk' as source)
            from marts.outlook"""
        )
        kind = connection.sql("from duckdb_views() where schema_name = 'marts' and view_name = 'outlook'").fetchall()
        connection.execute(f"drop {'view' if kind else 'table'} marts.outlook")
        connection.execute("create view marts.outlook as from both_sources")
    first, second = (page.write_report(db, None, "small", source) for source in ("treasury", "uk"))
    assert (first, first.read_text()[-8:], second.read_text()[-2:]) == (db.with_suffix(".html"), "treasury", "uk")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root may give a file away")
def test_a_report_and_an_export_keep_their_owner_group_and_mode(bare, tmp_path):
    def write():
        save_page(PAGE, tmp_path / "w.html")
        with reading(bare) as connection:
            export(connection, tmp_path / "out", "csv", all_vintages=False)

    write()
    paths = [tmp_path / name for name in ("w.html", "out", "out/yields.csv")]
    for path in paths:
        os.chown(path, 1234, 5678)
        path.chmod(0o750)
    write()
    assert {(s.st_uid, s.st_gid, s.st_mode & 0o777) for s in map(os.stat, paths)} == {(1234, 5678, 0o750)}


def test_an_export_passes_over_desktop_files_and_users_views(bare, tmp_path):
    with writing(bare) as connection:
        connection.execute(
            """create table gone (n int); create view marts.mine as from gone; comment on view marts.mine is 'Mine';
            drop table gone"""
        )
    (out := tmp_path / "out").mkdir()
    desktop = {".DS_Store", "._yields.csv", "Thumbs.db", "desktop.ini", ".~lock.yields.csv#"}
    for name in desktop:
        (out / name).write_text("theirs")
    with reading(bare) as connection:
        assert [export(connection, out, "csv", all_vintages=False) for _ in range(2)] == [1, 1]
        assert {path.name for path in out.iterdir()} == {*desktop, "yields.csv", "curvehouse_export.txt"}
        (out / ".git").mkdir()
        with pytest.raises(CurvehouseError, match=r"holds \.git"):
            export(connection, out, "csv", all_vintages=False)
