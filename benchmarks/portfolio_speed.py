"""Seconds and memory for `curvehouse portfolio` on 1,000 holdings, beside QuantLib's pricer on one path at a time.

python benchmarks/portfolio_speed.py WAREHOUSE
"""

import resource
import subprocess
import sys
import time
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import QuantLib as ql

N_HOLDINGS = 1000
N_REPRICINGS = 2 * 2000
N_TIMED = 20


def command_seconds(warehouse, bonds):
    with TemporaryDirectory() as folder:
        file = Path(folder, "holdings.csv")
        file.write_text("coupon,maturity,par\n" + "".join(f"{coupon}%,{day},1000000\n" for coupon, day in bonds))
        program = [sys.executable, "-c", "from curvehouse_flows.cli import main; main()"]
        start = time.perf_counter()
        subprocess.run([*program, "portfolio", file, "--db", warehouse], check=True, capture_output=True)
        return time.perf_counter() - start


def quantlib_seconds(bonds):
    """For one repricing of every bond."""
    today, count = ql.Date.todaysDate(), ql.ActualActual(ql.ActualActual.ISMA)
    schedules = [
        ql.MakeSchedule(today - 400, ql.Date.from_date(day), ql.Period("6M"), backwards=True) for _, day in bonds
    ]
    priced = [
        ql.FixedRateBond(1, 100, schedule, [coupon / 100], count)
        for (coupon, _), schedule in zip(bonds, schedules, strict=True)
    ]
    start = time.process_time()
    for rate in np.linspace(0.03, 0.05, N_TIMED):
        curve = ql.FlatForward(today, rate, ql.Actual365Fixed())
        for bond in priced:
            ql.BondFunctions.cleanPrice(bond, curve)
    return (time.process_time() - start) / N_TIMED


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    holdings = [
        (rng.integers(48) / 8, date.today() + timedelta(int(days))) for days in rng.integers(10, 30 * 365, N_HOLDINGS)
    ]
    seconds, used = command_seconds(sys.argv[1], holdings), resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"curvehouse: {seconds:.1f} s, {used.ru_utime + used.ru_stime:.1f} s of CPU, {used.ru_maxrss / 1024:.0f} MB")
    print(f"QuantLib, scaled up from {N_TIMED} repricings: {N_REPRICINGS * quantlib_seconds(holdings):.0f} s of CPU")
