"""Whatever stops a refresh, the published file stays whole and the next run ends on the same numbers."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from curvehouse.errors import CurvehouseError
from curvehouse.report.page_file import save_page
from publishers import MEDIA, Site, environment, serving
from support import FORECASTS, assert_same, command, load_and_fit, query, refresh, sha, value

# Signals itself from inside a step: at the given call of the given function.
SIGNALLED = """
import importlib, os, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it ignored
from curvehouse_flows.cli import main
place, calls, number = sys.argv.pop(1).split()
module, *path, name = place.split(":")
owner = importlib.import_module(module)
for part in path:
    owner = getattr(owner, part)
original, left = getattr(owner, name), [int(calls)]
def signalling(*args, **kwargs):
    left[0] -= 1
    if not left[0]:
        os.kill(os.getpid(), int(number))
    return original(*args, **kwargs)
setattr(owner, name, signalling)
main()
"""
PLACES = {
    "start": "curvehouse.store.runs:start_run 1",
    "load": "curvehouse.store.vintages:VintageWriter:finish 1",
    "build_features": "dbt.task.run:ModelRunner:execute 4",
    "fit": "curvehouse.store.checkpoints:Checkpoints:save 9",
    "build_marts": "dbt.task.test:TestRunner:execute 30",
    "publish": "os:fsync 1",
}
EXIT_STATUS = {signal.SIGKILL: -9, signal.SIGINT: 130}


def signalled(place, number, *options, env=None):
    arguments = [sys.executable, "-c", SIGNALLED, f"{place} {int(number)}", "refresh", "--no-prefect", *options]
    return subprocess.run(arguments, capture_output=True, text=True, env=os.environ | (env or {}))


def with_files_limited_to(size, *arguments):
    python, flag, code, *rest = command(*arguments)
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"
    return subprocess.run([python, flag, f"{limit}; {code}", *rest], capture_output=True, text=True)


@pytest.fixture
def behind(earlier, tmp_path):
    with duckdb.connect(shutil.copy(earlier, tmp_path / "w.duckdb")) as connection:
        connection.execute("create table mine as select 7")
    return tmp_path / "w.duckdb"


@pytest.mark.parametrize(
    ("number", "steps"), [(signal.SIGKILL, list(PLACES)), (signal.SIGINT, ["load", "build_features", "fit"])]
)
def test_a_killed_refresh_resumes(behind, small, files, study, number, steps):
    before = sha(behind)
    for step in steps:
        result = signalled(PLACES[step], number, "--db", behind, "--from", files, "--study", study)
        assert (result.returncode, sha(behind)) == (EXIT_STATUS[number], before), result.stderr
        assert "Traceback" not in result.stderr
    fitted = load_and_fit(behind, files, study=study).n_fitted
    needed = value(behind, "select count(distinct fingerprint) from results.fits where run_id = 2")
    assert fitted == 0 if "publish" in steps else 0 < fitted < needed
    assert_same(query(behind, FORECASTS), query(small, FORECASTS))
    assert value(behind, "from mine") == 7


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_download_keeps_the_vintages_that_arrived_whole(behind, files, study, number):
    before, site = sha(behind), Site(files)
    with serving(site) as publishers:
        addresses = environment(publishers) | {"CURVEHOUSE_FRED_URL": "none:", "CURVEHOUSE_TREASURY_URL": "none:"}
        result = signalled("pathlib:Path:replace 2", number, "--db", behind, "--study", study, env=addresses)
        assert (result.returncode, sha(behind)) == (EXIT_STATUS[number], before), result.stderr
        refresh(behind, publishers=publishers, study=study, skip=["build_features", "fit", "build_marts"])
    assert site.asked(f"{MEDIA}/monthly/") == {"2010-11-md.csv": 1, "2010-12-md.csv": 2}
    assert value(behind, "select count(*) from raw.macro_editions") == 37


def test_a_report_that_cannot_be_finished_leaves_the_last_one(small, tmp_path):
    save_page("<!doctype html>\nlast month's", page := tmp_path / "page.html")
    last = page.read_text()
    result = with_files_limited_to(20_000, "report", "--db", small, "--out", page)
    assert "File too large" in result.stderr
    assert (result.returncode, page.read_text(), list(tmp_path.iterdir())) == (1, last, [page])


@pytest.mark.parametrize("room", [0.5, 1.02])
def test_running_out_of_space_is_one_plain_message(behind, files, study, room):
    before, limit = sha(behind), int(behind.stat().st_size * room)
    result = with_files_limited_to(limit, "refresh", "--db", behind, "--from", files, "--study", study, "--no-prefect")
    assert (result.returncode, sha(behind), "Traceback" in result.stderr) == (1, before, False), result.stderr
    assert "File too large" in result.stderr.splitlines()[-1]
    assert not list(Path(f"{behind}.work").glob("draft*"))


@pytest.mark.parametrize(
    ("damage", "mart"),
    [
        ("update results.curve_fits set rmse_pct = 'nan' where rowid = 5", "curve_fits"),
        ("insert into results.bands from results.bands where target = '2y' limit 1", "forecast_bands"),
    ],
    ids=["not a number", "a key twice"],
)
def test_a_failed_dbt_test_publishes_nothing(db, study, damage, mart):
    with duckdb.connect(db) as connection:
        connection.execute(damage)
    before = sha(db)
    with pytest.raises(CurvehouseError, match=rf"nothing was published.*well_formed_{mart}"):
        refresh(db, study=study)
    assert sha(db) == before
