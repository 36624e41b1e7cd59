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
from datetime import UTC, datetime

import httpx
import pandas as pd
from distributed import Client, LocalCluster

from curvehouse.store.checkpoints import Checkpoints
from support import FORECASTS, ROOT, assert_same, command, cut, load_and_fit, query, refresh, value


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


def test_the_schedule_catches_up_on_a_real_server_and_leaves_the_outlook(files, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    data = cut(files, tmp_path / "data", "2010-02-10", "2010-01")
    far_off = f"0 0 1 {(datetime.now(UTC).month + 5) % 12 + 1} *"
    arguments = command(
        "schedule", "--db", tmp_path / "w.duckdb", "--from", data, "--port", port, "--cron", far_off, "--jobs", 1
    )

    def listed(kind):
        try:
            return httpx.post(f"http://127.0.0.1:{port}/api/{kind}/filter", json={}, trust_env=False, timeout=30).json()
        except httpx.TransportError:
            return []

    with subprocess.Popen(arguments, cwd=tmp_path) as server:
        try:
            deadline = time.monotonic() + 400
            while not (ended := [run for run in listed("flow_runs") if run["end_time"]]):
                assert server.poll() is None
                assert time.monotonic() < deadline
                time.sleep(2)
            assert [run["state_type"] for run in ended] == ["COMPLETED"], ended[0]["state"]["message"]
            assert {"load", "build_features", "fit", "build_marts", "publish"} <= {
                run["name"].rsplit("-", 1)[0] for run in listed("task_runs")
            }
            assert listed("deployments")[0]["schedules"][0]["schedule"]["cron"] == far_off
            assert "Outlook from origin 2010-01" in listed("artifacts")[0]["data"]
        finally:
            server.terminate()
    assert listed("deployments") == []  # the server went with it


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
