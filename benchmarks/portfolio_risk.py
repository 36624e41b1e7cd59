"""How often a portfolio's 95% value at risk at three months was breached, from month ends since 2000.

    python benchmarks/portfolio_risk.py WAREHOUSE HOLDINGS

The holdings keep their coupons, their amounts and the times to maturity that they have at the newest close. Each
origin's draws use the forecast and bands of that origin. The outcome is the gain on the whole curve that followed.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from curvehouse.portfolios.holdings import read_holdings_file
from curvehouse.store.connections import reading
from curvehouse_models.curves.targets import maturities_of, with_spreads
from curvehouse_models.evaluation.error_shape import typical_errors_at
from curvehouse_models.paths.dependence import joint_distribution
from curvehouse_models.portfolio.conventions import Conventions
from curvehouse_models.portfolio.curve import Curve
from curvehouse_models.portfolio.returns import Draws
from curvehouse_models.portfolio.tables import TOTAL, Positions

HORIZON = 3
US = Conventions("UnitedStates.GovernmentBond", 2, "actual/actual", 1, 0)


def read(warehouse):
    with reading(warehouse) as connection:
        zeros = connection.sql("from features.zero_yields where source = 'treasury'").df()
        [(newest,)] = connection.sql(
            "select max(quote_date) from features.closing_quotes where source = 'treasury'"
        ).fetchall()
        forecasts = connection.execute(
            """select origin_month, target, forecast_pct, upper_pct
            from marts.forecasts join marts.forecast_bands
                using (study, source, model, origin_month, horizon_months, target)
            where study = 'live' and source = 'treasury' and model = 'combined' and coverage = 0.8
                and horizon_months = ? and origin_month >= '2000-01-01' order by all""",
            [HORIZON],
        ).df()
    curves = zeros.pivot(index="month", columns="maturity_months", values="yield_pct").asfreq("MS")
    return curves, zeros.groupby("month")["quote_date"].first().dt.date, forecasts, newest


def drawn_changes(history, forecasts, n_months, seed):
    """The key maturities, and draws (paths, months, keys) of their changes up to the horizon."""
    keys = dict(sorted(maturities_of(forecasts.index).items(), key=lambda item: item[1]))
    targets = [*keys, *(name for name in forecasts.index if name not in keys)]
    centres, upper = forecasts.loc[targets, ["forecast_pct", "upper_pct"]].to_numpy().T
    yields = history[list(keys.values())].to_numpy()
    joint = joint_distribution(
        yields,
        np.array([float(n_months)]),
        forecasts=centres[None, : len(keys)],
        typical_error=(upper - centres)[None] / typical_errors_at(0.9),
        room=np.maximum(centres[None, : len(keys)] - min(history.min(axis=None), 0), 0),
        legs=with_spreads(tuple(targets), np.eye(len(keys))).T[len(keys) :],
    )
    return np.array(list(keys.values()), dtype=float), joint.draw(seed=seed) - yields[-1]


def backtest(warehouse, file):
    curves, closes, forecasts, newest = read(warehouse)
    holdings = read_holdings_file(file, [])
    holdings = holdings[holdings["unpriced_reason"].isna()]
    holdings = holdings[holdings["maturity_date"].dt.date > US.settlement_date(newest)]
    terms = holdings["maturity_date"] - pd.Timestamp(US.settlement_date(newest))
    rows = {}
    for seed, (origin, own) in enumerate(forecasts.groupby("origin_month")):
        if (end := origin + pd.DateOffset(months=HORIZON)) not in closes:
            continue
        start, horizon = US.settlement_date(closes[origin]), US.settlement_date(closes[end])
        today = curves.loc[origin].dropna()
        curve = Curve(start, today.index.to_numpy(float), today.to_numpy())
        positions = Positions(holdings.assign(maturity_date=pd.Timestamp(start) + terms), curve, US)
        days = np.array([horizon], "datetime64[D]")
        draws = Draws(days, *drawn_changes(curves[:origin], own.set_index("target"), HORIZON, seed))
        moved = (curves.loc[end] - today).dropna()
        outcome = Draws(days, moved.index.to_numpy(float), moved.to_numpy()[None, None])
        figures = positions.curve_returns(horizon).join(positions.drawn_returns(horizon, draws)).loc[TOTAL]
        rows[origin] = {**figures, "actual": positions.drawn_returns(horizon, outcome).at[TOTAL, "expected_return_pct"]}
    return pd.DataFrame.from_dict(rows, orient="index")


def summary(rows):
    breaches = rows[rows["actual"] < -rows["var_95_pct"]]
    rmse = {
        name: np.sqrt(np.mean((rows["actual"] - rows[f"{name}_return_pct"]) ** 2))
        for name in ("expected", "no_change", "forward")
    }
    return {
        "origins": f"{rows.index[0]:%Y-%m} to {rows.index[-1]:%Y-%m}",
        "n": len(rows),
        "breaches": len(breaches),
        "breached %": 100 * len(breaches) / len(rows),
        "their mean loss %": -breaches["actual"].mean(),
        "their shortfall %": breaches["es_95_pct"].mean(),
        "RMSE to no change": rmse["expected"] / rmse["no_change"],
        "RMSE to forwards": rmse["expected"] / rmse["forward"],
    }


if __name__ == "__main__":
    results = backtest(Path(sys.argv[1]), Path(sys.argv[2]))
    print(pd.DataFrame(map(summary, (results, results[:"2014"], results["2015":]))).round(3).to_string(index=False))
    print("Breaches by year:", results[results["actual"] < -results["var_95_pct"]].index.year.value_counts().to_dict())
