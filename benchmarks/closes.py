"""How large an error a month's close must have to be held back, and whether true closes ever are.

    python benchmarks/closes.py WAREHOUSE

For each curve in the warehouse, by day and by month end, one quote of a real close is made wrong at a time.
"""

import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from curvehouse.store.connections import reading
from curvehouse_models.arrays import Bools
from curvehouse_models.curves.plausibility import Quotes, find_faults

KEY_TENORS = {"3m": 3, "2y": 24, "10y": 120, "30y": 360}
# Errors are planted in every twelfth close at once. A doubted close teaches nothing, and a year forgets the rest.
SPACING = 12
FIRST_DAY = "1990-01-01"
ERRORS: dict[str, Callable[[pd.Series], pd.Series]] = {
    "25 bp": lambda true: true + np.resize([0.25, -0.25], len(true)),
    "50 bp": lambda true: true + np.resize([0.5, -0.5], len(true)),
    "100 bp": lambda true: true + np.resize([1.0, -1.0], len(true)),
    "200 bp": lambda true: true + np.resize([2.0, -2.0], len(true)),
    "times ten": lambda true: 10 * true,
    "zero": lambda true: 0 * true,
    "blank": lambda true: np.nan * true,
}


def month_ends(curve: pd.DataFrame) -> pd.DataFrame:
    return curve.groupby(pd.DatetimeIndex(curve.index).to_period("M")).tail(1)


def is_doubted(curve: pd.DataFrame) -> Bools:
    never = np.zeros(len(curve), bool)
    weekdays = np.busday_count(np.datetime64("1900-01-01"), curve.index.to_numpy("datetime64[D]"))
    covered = np.full(curve.shape[1], len(curve))
    quotes = Quotes(weekdays, np.array(curve.columns, float), np.array(curve, float, order="C"), covered, never, never)
    return np.asarray(find_faults(quotes)[0].any(axis=1))


def share_held(curve: pd.DataFrame, tenor: float, error: str) -> float:
    closes = month_ends(curve[curve.index >= FIRST_DAY])[tenor].dropna()
    verdicts = []
    for first in range(SPACING):
        true, planted = closes.iloc[first::SPACING], curve.copy()
        planted.loc[true.index, tenor] = ERRORS[error](true)
        verdicts += list(is_doubted(planted)[curve.index.get_indexer(true.index)])
    return float(np.mean(verdicts))


def report(name: str, curve: pd.DataFrame) -> None:
    is_close = curve.index.isin(month_ends(curve).index)
    print(f"\n{name}: {is_doubted(curve)[is_close].sum()} of {is_close.sum()} true closes held")
    tenors = {label: months for label, months in KEY_TENORS.items() if months in curve.columns}
    shares = {error: [share_held(curve, months, error) for months in tenors.values()] for error in ERRORS}
    print(pd.DataFrame(shares, list(tenors)).to_string(float_format="{:.0%}".format))


def main(warehouse: Path) -> None:
    with reading(warehouse) as connection:
        quotes = connection.sql("from features.daily_quotes").df()
    for source, rows in quotes.groupby("source"):
        curve = rows.pivot(index="quote_date", columns="maturity_months", values="yield_pct")
        if len(month_ends(curve)) < len(curve):
            report(f"{source}, daily", curve)
        report(f"{source}, month ends", month_ends(curve))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
