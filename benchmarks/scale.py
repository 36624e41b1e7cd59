"""Time and memory at today's load and at ten times it.

Usage: python benchmarks/scale.py WAREHOUSE SCRATCH_FOLDER, with a warehouse that holds `live`.
"""

import shutil
import sys
from pathlib import Path

import numpy as np
import pandas as pd

from curvehouse.sources.releases import Vintage
from curvehouse.store import dbt
from curvehouse.store.connections import writing
from curvehouse.store.format import create
from curvehouse.store.vintages import VintageWriter
from curvehouse.store.workspace import Workspace
from curvehouse_flows.fitting import Fitter
from curvehouse_flows.request import Request
from refresh import measured

FORGET_WHAT_IS_BUILT = "update ops.warehouse set dbt_state = null; delete from ops.plans"


def vintages(path, times):
    """Store 323 x ``times`` vintages of 126 series and 660 months, each of which revises 3% of its values."""
    path.unlink()
    create(path, is_simulated=True)
    rng = np.random.default_rng(0)
    values, names = rng.normal(size=(660, 126)), [f"S{i}" for i in range(126)]
    with writing(path) as connection:
        writer = VintageWriter(connection)
        for month in range(323 * times):
            values = np.where(rng.random(values.shape) < 0.03, rng.normal(size=values.shape), values)
            values = np.vstack([values[1:], rng.normal(size=126)])
            frame = pd.DataFrame(values, range(month, month + 660), names)
            writer.add("simulated", month, Vintage(frame, dict.fromkeys(names, 1), False), replace=False)
        writer.finish()


def sources(path, times):
    """Build the features of every loaded curve, ``times`` over."""
    with writing(path) as connection:
        connection.execute(FORGET_WHAT_IS_BUILT)
        connection.execute(
            f"""insert into ops.files select f.* replace (file_id + 10000 * n as file_id, source || n as source)
            from ops.files f, range(1, {times}) t(n) where file_id in (select file_id from raw.curve_quotes);
            insert into raw.curve_quotes select q.* replace (file_id + 10000 * n as file_id)
            from raw.curve_quotes q, range(1, {times}) t(n)"""
        )
    dbt.Builder(path, path.with_suffix(".dbt")).build_features()


def forecasts(path, times):
    """Check for staleness, and build and test every table, with every stored study ``times`` over."""
    with writing(path) as connection:
        connection.execute(FORGET_WHAT_IS_BUILT)
        for table in ("studies", "fits", "issued_forecasts"):
            connection.execute(
                f"""insert into results.{table} select r.* replace (study || n as study)
                from results.{table} r, range(1, {times}) t(n) where study != ''"""
            )
        Fitter(connection, Workspace(path), Request(path), run_id=0).flag_stale()
    dbt.Builder(path, path.with_suffix(".dbt")).build_marts()


LOADS = {load.__name__: load for load in (vintages, sources, forecasts)}


def main(warehouse, scratch):
    scratch.mkdir(parents=True, exist_ok=True)
    for name in LOADS:
        for times in (1, 10):
            copy = Path(shutil.copy(warehouse, scratch / "scaled.duckdb"))
            seconds, gigabytes = measured(sys.executable, __file__, name, copy, times)
            print(
                f"{name} x {times}: {seconds:.0f} s, {gigabytes:.1f} GB, {copy.stat().st_size / 1e6:.0f} MB", flush=True
            )


if __name__ == "__main__":
    if sys.argv[1] in LOADS:
        LOADS[sys.argv[1]](Path(sys.argv[2]), int(sys.argv[3]))
    else:
        main(*map(Path, sys.argv[1:]))
