"""Time this checkout beside an earlier release, doing the same work in the same run. See docs/performance.md."""

import argparse
import os
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import psutil

HERE = Path(__file__).parents[1]
CLI = "from curvehouse_flows.cli import main; main()"
QUICK = ("--offline", "--no-prefect")


class Cost(NamedTuple):
    seconds: float
    gigabytes: float
    """The peak resident memory of the process and its children together."""

    def __str__(self):
        return f"{self.seconds:.1f} s, {self.gigabytes:.1f} GB"


def measured(*command, **options):
    start, peak = time.monotonic(), 0
    with psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, **options) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(own.memory_info().rss for own in [process, *process.children(recursive=True)]))
            time.sleep(0.1)
    if process.returncode:
        sys.exit(f"failed: {command}")
    return Cost(time.monotonic() - start, peak / 1e9)


@dataclass
class Release:
    name: str
    checkout: Path
    folder: Path
    data: Path
    existing: Path | None

    def environment(self, **more):
        packages = os.pathsep.join(str(self.checkout / name) for name in ("warehouse", "python_models", "flows"))
        return os.environ | {"PYTHONPATH": packages, "PYTHONDONTWRITEBYTECODE": ""} | more

    def run(self, *arguments, **variables):
        with (self.folder / "log.txt").open("a") as log:
            options = {"env": self.environment(**variables), "cwd": self.folder, "stderr": log}
            return measured(sys.executable, "-c", CLI, *arguments, **options)

    def nowhere(self):
        """A path with no warehouse, checkpoints or Prefect database."""
        shutil.rmtree(self.folder / "run", ignore_errors=True)
        (self.folder / "run").mkdir()
        return self.folder / "run/w.duckdb"

    def settled(self):
        """A copy of a warehouse that a refresh has nothing to add to. The first call makes it, untimed."""
        if not (kept := self.folder / "settled.duckdb").exists():
            db = self.nowhere()
            if self.existing:
                shutil.copy(self.existing, db)
            self.run("refresh", "--db", db, *(QUICK if self.existing else ("--from", self.data, "--no-prefect")))
            shutil.copy(db, kept)
        return Path(shutil.copy(kept, self.nowhere()))


def yields_and_more(data, n_days):
    """FRED's yields, and made-up closes for ``n_days`` more weekdays: a seeded walk of 3 bp a day."""
    files = sorted((data / "fred").glob("DGS*.csv"))
    real = pd.concat([pd.read_csv(path, index_col=0, parse_dates=True) for path in files], axis=1, sort=True)
    days = pd.bdate_range(real.index[-1], periods=n_days + 1, name=real.index.name)[1:]
    moves = np.random.default_rng(0).normal(0, 0.03, (n_days, 1)).cumsum(axis=0)
    return real, pd.DataFrame(real.iloc[-1].to_numpy() + moves, days, real.columns).round(2)


def write_next_month(data, folder):
    """Each yield's whole series into the next month, and a vintage that repeats the newest one's last row."""
    folder.mkdir()
    real, more = yields_and_more(data, 25)
    first_of_next = more.index[more.index.month != real.index[-1].month][0]
    for name, series in pd.concat([real, more.loc[:first_of_next]]).items():
        series.loc[series.first_valid_index() :].to_csv(folder / f"{name}.csv")
    newest = max((data / "fred_md").glob("????-??*.csv"))
    month, lines = pd.Period(newest.name[:7]), [line for line in newest.read_text().splitlines() if line.strip(",")]
    last_row = f"{month.month}/1/{month.year},{lines[-1].split(',', 1)[1]}"
    (folder / f"{month + 1}.csv").write_text("\n".join([*lines, last_row]))
    return folder


def nothing_new(release, _):
    return release.run("refresh", "--db", release.settled(), *QUICK)


def load(release, _):
    db = release.settled()
    yields_and_more(release.data, 1)[1].to_csv(file := db.with_name("close.csv"))
    return release.run("load", "--db", db, file)


def month(release, _):
    db = release.settled()
    files = write_next_month(release.data, db.with_name("month"))
    return release.run("refresh", "--db", db, "--from", files, "--no-prefect")


def day(release, options):
    db, (_, closes) = release.settled(), yields_and_more(release.data, options.days)
    costs = []
    for date in closes.index:
        closes.loc[[date]].to_csv(file := db.with_name(f"close_{date:%Y%m%d}.csv"))
        costs.append(release.run("refresh", "--db", db, "--from", file, "--no-prefect"))
        print(f"  {release.name}, {date:%Y-%m-%d}: {costs[-1]}, file of {db.stat().st_size / 1e6:.0f} MB", flush=True)
    return Cost(*np.median(costs, axis=0))


def prefect(release, options):
    whole = release.run("refresh", "--db", release.settled(), "--offline")
    return Cost(*np.subtract(whole, nothing_new(release, options)))


def first(release, _):
    cost = release.run("refresh", "--db", db := release.nowhere(), "--from", release.data)
    if not release.existing:
        shutil.copy(db, release.folder / "settled.duckdb")
    return cost


def demo(release, _):
    """With empty caches, as after an install."""
    db = release.nowhere()
    cache = db.with_name("cache")
    return release.run("demo", "--db", db, XDG_CACHE_HOME=str(cache), NUMBA_CACHE_DIR=str(cache / "numba"))


def replication(release, _):
    return release.run("refresh", "--db", release.settled(), "--study", "curve_replication", *QUICK)


ROWS = {row.__name__: row for row in (first, nothing_new, load, month, day, prefect, demo, replication)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("earlier", type=Path, help="a checkout of the earlier release")
    parser.add_argument("data", type=Path, help="the publishers' files, with fred/ and fred_md/")
    parser.add_argument("scratch", type=Path, help="keeps each release's warehouse between runs, and its log.txt")
    parser.add_argument("--rows", nargs="+", choices=list(ROWS), default=list(ROWS))
    parser.add_argument("--earlier-db", type=Path, help="a warehouse of the earlier release to start from")
    parser.add_argument("--db", type=Path, help="a warehouse for this checkout to start from")
    parser.add_argument("--days", type=int, default=1, help="daily refreshes in a row; the median is reported")
    parser.add_argument("--rounds", type=int, default=1, help="times to run each row; the median is reported")
    parser.add_argument("--skip-earlier", action="store_true", help="time this checkout alone")
    options = parser.parse_args()
    scratch, data = options.scratch.resolve(), options.data.resolve()
    releases = [Release("now", HERE, scratch / "now", data, options.db)]
    if not options.skip_earlier:
        releases.insert(0, Release("earlier", options.earlier.resolve(), scratch / "earlier", data, options.earlier_db))
    for release in releases:
        release.folder.mkdir(parents=True, exist_ok=True)
    # Rows and releases take turns, so that a slow spell of the machine falls on all alike.
    rounds = defaultdict(list)
    for _, name, release in product(range(options.rounds), options.rows, releases):
        if (name, release.name) != ("day", "earlier"):
            rounds[name, release.name].append(cost := ROWS[name](release, options))
            print(f"  {name}, {release.name}: {cost}", flush=True)
    costs = {key: Cost(*np.median(own, axis=0)) for key, own in rounds.items()}
    for name in options.rows:
        now, peer = costs[name, "now"], "month" if name == "day" else name
        print(f"{name}: {now}", end="")
        if earlier := costs.get((peer, "earlier")):
            print(f"; {now.seconds / earlier.seconds:.2f} of the time of the earlier {peer}, {earlier}", end="")
        print()


if __name__ == "__main__":
    main()
