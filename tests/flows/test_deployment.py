"""Beyond one process: a Dask cluster, a Prefect server, a wheel, and a user's own package."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
import zipfile
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import PurePosixPath
from types import SimpleNamespace

import httpx
import pandas as pd
import pytest
from distributed import Client, LocalCluster

from curvehouse.errors import CurvehouseError
from curvehouse.store.checkpoints import Checkpoints
from publishers import Site, serving
from support import FORECASTS, ROOT, assert_same, command, cut, load_and_fit, query, refresh, value

FAR_OFF = f"0 0 1 {(datetime.now(UTC).month + 5) % 12 + 1} *"


def test_dask_gives_the_same_numbers_when_a_worker_is_killed_midway(
    earlier, small, files, study, tmp_path, monkeypatch
):
    path = tmp_path / "w.duckdb"
    shutil.copy(earlier, path)
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster, Client(cluster) as client:
        victims, save, saved = list(client.run(os.getpid).values()), Checkpoints.save, []

        def kill_at_the_fifth(self, outputs):
            saved.append(save(self, outputs))
            if len(saved) == 5:
                os.kill(victims[0], signal.SIGKILL)

        monkeypatch.setattr(Checkpoints, "save", kill_at_the_fifth)
        load_and_fit(path, files, study=study, scheduler=cluster.scheduler_address)
        assert victims[0] not in client.run(os.getpid).values()
    assert_same(query(path, FORECASTS), query(small, FORECASTS))


@contextmanager
def scheduled(folder, data, *options, env=None):
    """Serve until the first run ends. Yields that run, and a function that lists what the server holds."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    arguments = command("schedule", "--db", folder / "w.duckdb", "--from", data, "--port", port, "--jobs", 1, *options)

    def listed(kind):
        try:
            return httpx.post(f"http://127.0.0.1:{port}/api/{kind}/filter", json={}, trust_env=False, timeout=30).json()
        except httpx.TransportError:
            return []

    with (
        (folder / "terminal.txt").open("w") as terminal,
        subprocess.Popen(arguments, cwd=folder, env=os.environ | (env or {}), stderr=terminal) as server,
    ):
        try:
            deadline = time.monotonic() + 400
            while not (ended := [run for run in listed("flow_runs") if run["end_time"]]):
                assert server.poll() is None, (folder / "terminal.txt").read_text()
                assert time.monotonic() < deadline
                time.sleep(1)
            yield ended[0], listed
        finally:
            server.terminate()
    assert listed("deployments") == []  # the server went with it


def test_the_schedule_catches_up_on_a_real_server_and_leaves_the_outlook(files, tmp_path):
    with scheduled(tmp_path, cut(files, tmp_path / "data", "2010-02-10", "2010-01"), "--cron", FAR_OFF) as (
        run,
        listed,
    ):
        assert run["state_type"] == "COMPLETED", run["state"]["message"]
        tasks = {task["name"]: task["id"] for task in listed("task_runs")}
        assert {"Loading files", "Building features", "Fitting live on treasury", "Publishing"} <= set(tasks)
        logs = [log["message"] for log in listed("logs") if log["task_run_id"] == tasks["Fitting live on treasury"]]
        assert any("new fits" in message for message in logs)
        assert listed("deployments")[0]["schedules"][0]["schedule"]["cron"] == FAR_OFF
        assert "Outlook from the close of 2010-02-10" in listed("artifacts")[0]["data"]
    assert "INFO Published " in (tmp_path / "w.duckdb.work/schedule.log").read_text()


def test_a_failed_run_behind_a_proxy_leaves_its_cause_in_the_terminal_the_log_and_prefect(files, tmp_path):
    (broken := tmp_path / "broken.csv").write_text("DATE,DGS10\n2024-01-30,four")
    cause, proxy = "broken.csv, line 2, column 'DGS10'", Site(files)
    with serving(proxy) as publishers:
        address = publishers.urls["fred"].removesuffix("/fred")
        with scheduled(tmp_path, broken, "--daily", env={"http_proxy": address, "ALL_PROXY": address}) as (run, listed):
            assert run["state_type"] == "FAILED"
            assert run["parameters"]["is_daily"]
            assert listed("deployments")[0]["schedules"][0]["schedule"]["cron"] == "0 7 * * 1-5"
            assert cause in run["state"]["message"]
            deadline = time.monotonic() + 60
            while not any(cause in log["message"] for log in listed("logs")):
                assert time.monotonic() < deadline
                time.sleep(0.5)
    assert not proxy.requests
    for text in ((tmp_path / name).read_text() for name in ("terminal.txt", "w.duckdb.work/schedule.log")):
        assert "Loading files..." in text
        assert cause in text
        assert "Traceback" not in text


def test_a_warehouse_keeps_the_deployment_name_that_it_had_in_the_first_release():
    from curvehouse_flows.flow import deployment_name

    assert deployment_name(PurePosixPath("/data/curvehouse.duckdb")) == "monthly-42ec8b"


@pytest.mark.parametrize(
    ("now", "is_daily", "since"),
    [
        ("2026-06-24 11:00Z", True, "2026-06-24 11:00Z"),
        ("2026-06-24 10:59Z", True, "2026-06-23 11:00Z"),
        ("2026-03-09 02:00Z", True, "2026-03-06 12:00Z"),  # a Sunday evening, after the clocks went forward
        ("2026-06-24 11:00Z", False, "2026-06-01 00:00Z"),
    ],
)
def test_a_schedule_is_behind_from_the_last_weekday_morning_or_the_first_of_the_month(now, is_daily, since):
    from curvehouse_flows.flow import _due_since

    assert _due_since(datetime.fromisoformat(now), is_daily=is_daily) == datetime.fromisoformat(since)


def test_a_scheduled_download_fails_while_it_warns_until_its_last_attempt(monkeypatch):
    from curvehouse_flows import flow

    run = SimpleNamespace(warnings=["Earlier."])
    attempt = flow._failing_while_incomplete(lambda run: run.warnings.append("FRED is down."), retries=2)
    for count in (1, 2):
        monkeypatch.setattr(flow, "task_run", SimpleNamespace(run_count=count))
        with pytest.raises(CurvehouseError, match="FRED is down"):
            attempt(run)
    monkeypatch.setattr(flow, "task_run", SimpleNamespace(run_count=3))
    attempt(run)
    assert run.warnings == ["Earlier.", "FRED is down."]


def test_a_wheel_runs_the_documented_plugin_and_writes_nothing_beside_itself(db, study, tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    site = tmp_path / "site"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    blocks = dict(re.findall(r"```(python|toml)\n(.*?)```", (ROOT / "docs/own_forecaster.md").read_text(), re.DOTALL))
    (package := tmp_path / "package").mkdir()
    (package / "half_forward.py").write_text(blocks["python"])
    (package / "pyproject.toml").write_text(blocks["toml"])
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd=package, check=True)
    zipfile.ZipFile(next(package.glob("dist/*.whl"))).extractall(site)

    installed = set(site.rglob("*"))
    environment = os.environ | {"PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": "1"}
    arguments = command(
        "refresh", "--db", db, "--offline", "--study", study, "--models", "half_forward,forward", "--no-prefect"
    )
    arguments[2] = f"from curvehouse.store.dbt import project_folder as f; assert f().name == '_dbt'; {arguments[2]}"
    result = subprocess.run(arguments, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert "model half_forward" in result.stdout, result.stderr
    assert set(site.rglob("*")) == installed
    changes = query(
        db, "pivot (select model, horizon_months, target, change_bp from marts.outlook) on model using first(change_bp)"
    )
    pd.testing.assert_series_equal(changes["half_forward"], changes["forward"] / 2, check_names=False)

    refresh(db, study=study, skip=["build_features", "build_marts"])  # without the package
    assert value(db, "select bool_and(is_stale) from marts.forecasts where model = 'half_forward'")
