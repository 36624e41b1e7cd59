"""Issued forecasts are zero yields. A replay shows them in either basis, beside the forwards of their month."""

from datetime import date

import numpy as np
import pandas as pd

from curvehouse.errors import CurvehouseError
from curvehouse.store.close_features import conventions
from curvehouse.store.connections import Connection
from curvehouse_models.arrays import Floats
from curvehouse_models.curves.targets import maturities_of, with_legs
from curvehouse_models.latest.close import PAR_SCALE_MONTHS, Close, Pricer

_BANDS = [f"{side}_{level}_pct" for level in (50, 80, 95) for side in ("lower", "upper")]
_MONTHS_AHEAD = 24
_LONGEST_MONTHS = 384


def _curves(connection: Connection, source: str, month: date) -> Floats:
    """Whole zero curves, from ``PAR_SCALE_MONTHS`` before this month to two years after."""
    found = connection.execute(
        """select datediff('month', $month, month) + $before as position, maturity_months - 1 as place, yield_pct
        from features.zero_yields where source = $source and maturity_months <= $longest
        and datediff('month', $month, month) between -$before and $after""",
        {
            "month": month,
            "source": source,
            "longest": _LONGEST_MONTHS,
            "before": PAR_SCALE_MONTHS,
            "after": _MONTHS_AHEAD,
        },
    ).fetchnumpy()
    curves = np.full((PAR_SCALE_MONTHS + 1 + _MONTHS_AHEAD, _LONGEST_MONTHS), np.nan)
    curves[found["position"], found["place"]] = found["yield_pct"]
    return curves


def reprice(connection: Connection, basis: str, issued: pd.DataFrame) -> pd.DataFrame:
    """``issued`` is one model's rows of marts.forecasts_as_issued for one origin, with latest_pct."""
    month, source = issued["origin_month"].iloc[0].date(), issued["source"].iloc[0]
    curves = _curves(connection, source, month)
    past, later = curves[: PAR_SCALE_MONTHS + 1], curves[PAR_SCALE_MONTHS + 1 :]
    targets = with_legs(issued["target"].unique())
    coupons_per_year = conventions(connection, source).coupons_per_year
    pricer = Pricer(Close(month, 0.0, past[-1], coupons_per_year), targets)
    rows, columns = issued["horizon_months"].to_numpy() - 1, [targets.index(name) for name in issued["target"]]
    ahead = np.arange(1.0, _MONTHS_AHEAD + 1)
    if basis == "zero":
        return issued.assign(forward_pct=pricer.forwards(ahead, basis)[rows, columns])

    keys = list(maturities_of(targets))
    today = pricer.latest("zero")[: len(keys)]

    def in_par(column: str) -> Floats:
        values = issued.pivot(index="horizon_months", columns="target", values=column)
        return pricer.moved(values.reindex(index=ahead, columns=keys).to_numpy(float) - today, "par")[rows, columns]

    forecasts = in_par("forecast_pct")
    if np.isnan(forecasts).any():
        raise CurvehouseError(
            f"The outlook from {month:%Y-%m} cannot be put in par yields, which takes that month's curve "
            "and an issued forecast for every leg of every target. Add --basis zero."
        )
    scale = pricer.par_scale(past)[columns]
    outcomes = np.array([Pricer(Close(month, 0.0, curve, coupons_per_year), targets).latest("par") for curve in later])
    return issued.assign(
        latest_pct=in_par("latest_pct"),
        forecast_pct=forecasts,
        forward_pct=pricer.forwards(ahead, basis)[rows, columns],
        actual_pct=np.where(issued["actual_pct"].isna(), np.nan, outcomes[rows, columns]),
        **{band: forecasts + (issued[band] - issued["forecast_pct"]) * scale for band in _BANDS},
    )
