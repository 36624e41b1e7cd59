"""Helpers shared by the tests."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd

from curvehouse.sources.simulated import write_economy
from curvehouse.store.connections import reading
from curvehouse_flows import refresh as steps
from curvehouse_flows.request import Request

ROOT = Path(__file__).parents[1]
FORECASTS = """select model, origin_month, horizon_months, target, forecast_pct, half_width_80_pct, macro_vintage_month
    from staging.stg_forecasts
    left join staging.stg_bands using (study, source, model, origin_month, horizon_months, target)
    where study = 'small' order by all"""
ISSUED = "from results.issued_forecasts order by all"
SMALL_STUDY = """
models = ["combined", "dnss_ar", "direct_rf"]
members = ["anchored", "forward_momentum", "direct_rf_x"]
horizons = [1, 3]
first_origin = "2008-01"
first_scored_origin = "2008-06"
recession_probability = true
[forest]
trees = 10
"""


def economy(folder):
    """Months from 2001-01 to 2010-12, ten days of 2011, and vintages from 2007-12."""
    write_economy(folder, first="2001-01", first_vintage="2007-12", last="2010-12", seed=1)
    shutil.unpack_archive(folder / "simulated_fred-md.zip", folder / "vintages")
    (folder / "simulated_fred-md.zip").unlink()
    return folder


def cut(source, folder, last_day, last_vintage):
    """The files of ``source`` as they stood earlier."""
    (folder / "vintages").mkdir(parents=True)
    for path in source.glob("*.csv"):
        header, *rows = path.read_text().splitlines()
        (folder / path.name).write_text("\n".join([header, *(row for row in rows if row[:10] <= last_day)]))
    for path in (source / "vintages").iterdir():
        if path.stem <= last_vintage:
            shutil.copy(path, folder / "vintages")
    return folder


def revisions(files, folder):
    """One revised yield, and a corrected vintage."""
    yields = pd.read_csv(files / "DGS10.csv", index_col=0)
    yields.loc["2010-06-30"] += 0.1
    yields.to_csv(folder / "revised.csv")
    vintage = pd.read_csv(files / "vintages/2010-03.csv", index_col=0)
    vintage.iloc[-9:] *= 1.01
    vintage.to_csv(folder / "2010-rev-03-md.csv")
    return folder / "revised.csv", folder / "2010-rev-03-md.csv"


def refresh(db, *paths, skip=(), publishers=None, **options):
    """Run the steps. Skipping build_marts is much quicker, and leaves the marts that are views current."""
    request = Request(db, paths=paths, **{"is_offline": not publishers, "jobs": 1} | options)
    skipped = {"report", *skip} if skip else set()
    if "fit" in skipped:
        skipped.add("settle")
    return steps.run_steps(
        steps.Refresh(request, publishers), lambda step: (lambda _: None) if step.name in skipped else step.action
    )


def load_and_fit(db, *paths, **options):
    return refresh(
        db, *paths, skip=["build_marts", *([] if paths or "withdraw" in options else ["build_features"])], **options
    )


def query(db, sql):
    with reading(db) as connection:
        return connection.sql(sql).df()


def value(db, sql):
    return query(db, sql).iloc[0, 0]


def assert_same(left, right):
    assert len(left)
    pd.testing.assert_frame_equal(left.reset_index(drop=True), right.reset_index(drop=True), check_exact=True)


def sha(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def command(*arguments):
    return [sys.executable, "-c", "from curvehouse_flows.cli import main; main()", *map(str, arguments)]


def cli(*arguments, env=None, **options):
    return subprocess.run(
        command(*arguments), capture_output=True, text=True, env=os.environ | (env or {}), timeout=600, **options
    )
