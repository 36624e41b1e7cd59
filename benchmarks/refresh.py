"""Time, memory and file size of `live` as the months go by, and a check that later data changes no forecast.

Usage: python benchmarks/refresh.py DATA_FOLDER FULL_WAREHOUSE SCRATCH_FOLDER

DATA_FOLDER holds fred/ and fred_md/. If FULL_WAREHOUSE does not exist, building it is the first measurement.
"""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pandas as pd
import psutil

from curvehouse.sources.files import find_files
from curvehouse.sources.fred_md import named_vintage
from curvehouse.store.connections import reading

FORECASTS = """select model, origin_month, horizon_months, target, forecast_pct, half_width_80_pct
    from staging.stg_forecasts where study = 'live'"""


def measured(*command):
    """Seconds, and the peak resident gigabytes of the process and its children together."""
    start, peak = time.monotonic(), 0
    with psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(own.memory_info().rss for own in [process, *process.children(recursive=True)]))
            time.sleep(0.25)
    if process.returncode:
        sys.exit(f"failed: {command}")
    return time.monotonic() - start, peak / 1e9


def refresh(title, warehouse, full, *arguments):
    seconds, gigabytes = measured(
        Path(sys.executable).with_name("curvehouse"), "refresh", "--db", warehouse, *arguments
    )
    with reading(warehouse) as connection:
        ours = connection.sql(FORECASTS).df()
        [(fitted,)] = connection.sql("select arg_max(n_fitted, run_id) from ops.runs").fetchall()
    with reading(full) as connection:
        different = len(ours) - len(ours.merge(connection.sql(FORECASTS).df()))
    size = warehouse.stat().st_size / 1e6
    print(f"{title}: {seconds:.0f} s, {gigabytes:.1f} GB, {size:.0f} MB, {fitted} fits;", end=" ")
    print(f"{different} of {len(ours)} forecasts differ from the full run's", flush=True)


def as_published_by(month, data, vintages, folder):
    """FRED's series cut at the month's end, and the vintages before it that have not been handed out yet."""
    folder.mkdir(parents=True)
    for path in (data / "fred").glob("*.csv"):
        header, *rows = path.read_text().splitlines()
        if kept := [row for row in rows if row[:7] <= month]:
            (folder / path.name).write_text("\n".join([header, *kept]))
    for vintage in [vintage for vintage in vintages if vintage < month]:
        (folder / f"{vintage}.csv").write_bytes(vintages.pop(vintage))
    return folder


def main(data, full, scratch):
    if not full.exists():
        refresh("first refresh", full, full, "--from", data)
    with reading(full) as connection:
        [(newest,)] = connection.sql("select max(origin_month) from marts.outlook where study = 'live'").fetchall()
    vintages = {named_vintage(name)[0]: content for name, content in find_files([data / "fred_md"])}
    months = ["2019-12", *pd.period_range(end=newest, periods=13, freq="M").astype(str)]
    for month in months:
        quick = [] if month == months[-1] else ["--no-prefect"]
        folder = as_published_by(month, data, vintages, scratch / month)
        refresh(" ".join(["files to", month, *quick]), scratch / "monthly.duckdb", full, "--from", folder, *quick)
    refresh("--as-of 2019-12", scratch / "as_of.duckdb", full, "--from", data, "--as-of", "2019-12", "--horizons", "12")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
