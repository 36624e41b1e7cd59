"""Whether a refresh slows, or the file swells, as the days go by. See docs/performance.md.

Usage: python benchmarks/mornings.py WAREHOUSE FILES SCRATCH_FOLDER STEP...

FILES holds the daily series that the warehouse was built from, as CSV files with the oldest day first. Each step
lengthens every one by that many weekdays, and refreshes a copy of the warehouse from the whole files, as a download
would. The days are made up: each history runs backward from its end. A date after today is refused.
"""

import re
import shutil
import sys
from itertools import accumulate
from pathlib import Path

import pandas as pd

from refresh import CLI, measured

DATED_ROW = re.compile(r"(?P<day>\d{4}(?P<mark>[-/])\d+[-/]\d+)(?P<values>[,;].*\d.*)")


def lengthened(text, n_days):
    lines = text.splitlines()
    rows = [(position, row) for position, line in enumerate(lines) if (row := DATED_ROW.fullmatch(line))]
    end, last = rows[-1]
    days = pd.bdate_range(pd.Timestamp(last["day"]) + pd.Timedelta(days=1), periods=n_days)
    spelling = last["mark"].join(["%Y", "%m", "%d"])
    added = [day.strftime(spelling) + row["values"] for day, (_, row) in zip(days, rows[-2::-1], strict=False)]
    return "\n".join([*lines[: end + 1], *added, ""])


def main(warehouse, files, scratch, steps):
    (folder := scratch / "files").mkdir(parents=True, exist_ok=True)
    db = Path(shutil.copy(warehouse, scratch / "mornings.duckdb"))
    for step, n_days in zip(steps, accumulate(steps), strict=True):
        for path in files.glob("*.csv"):
            (folder / path.name).write_text(lengthened(path.read_text(errors="replace"), n_days))
        with (scratch / "log.txt").open("a") as log:
            cost = measured(
                sys.executable, "-c", CLI, "refresh", "--db", db, "--from", folder, "--no-prefect", stderr=log
            )
        print(f"{step:3} more, {n_days:3} in all: {cost}, file of {db.stat().st_size / 1e6:.0f} MB", flush=True)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:4]), [int(step) for step in sys.argv[4:]])
