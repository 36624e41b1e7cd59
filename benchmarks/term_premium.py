"""The ACM 10-year premium beside the New York Fed's since 2000, for each curve in a warehouse.

Usage: term_premium.py WAREHOUSE NY_FED_TERM_PREMIUM_CSV
"""

import sys
import time
from contextlib import suppress
from pathlib import Path

import duckdb
import pandas as pd

from curvehouse_models.affine.acm import MATURITIES, term_premia
from curvehouse_models.walk_forward import NoForecast


def comparison(ours, theirs):
    gaps = (ours - theirs).dropna()
    return f"mean gap {gaps.mean():+.2f}, absolute {gaps.abs().mean():.2f}, correlation {ours.corr(theirs):.3f}"


def main(warehouse, published):
    fed = pd.read_csv(published, index_col=0, parse_dates=True, date_format="%d-%b-%Y")
    theirs = fed["ACMTP10"].resample("MS").last()["2000":]
    with duckdb.connect(warehouse, read_only=True) as connection:
        zeros = connection.sql("from features.zero_yields").df()
    for source, rows in zeros.groupby("source"):
        curve = rows.pivot(index="month", columns="maturity_months", values="yield_pct")
        curve = curve.reindex(columns=MATURITIES).asfreq("MS")
        start, real_time = time.process_time(), {}
        for origin in curve.index:
            with suppress(NoForecast):
                real_time[origin] = term_premia(curve.loc[:origin].to_numpy())[-1, -1]
        print(f"{source}: {len(real_time)} origins in {time.process_time() - start:.1f} s")
        if real_time:
            known = curve.loc[: max(real_time)]
            newest = pd.Series(term_premia(known.to_numpy())[:, -1], known.index)
            print(f"  newest estimate: {comparison(newest, theirs)}")
            print(f"  at each origin:  {comparison(pd.Series(real_time), theirs)}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
