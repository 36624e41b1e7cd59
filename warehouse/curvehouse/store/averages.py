"""Catch averages over weeks, months or quarters that are dated like closes, by their likeness to the Treasury's."""

import numpy as np
import pandas as pd

from curvehouse.errors import CurvehouseError
from curvehouse.markets import US_CURVE
from curvehouse.sources.releases import Quotes
from curvehouse.store.connections import Connection

_MIN_PERIODS = 24
# Changes in averages and in closes correlate at about 0.65, so a related curve sides clearly with one.
_MIN_CORRELATION, _MIN_MARGIN = 0.6, 0.15


def _periods(dates: pd.DatetimeIndex) -> tuple[str, pd.PeriodIndex] | None:
    """The longest kind of period of which no two rows share one, and each row's. None for daily rows."""
    weekday = dates.day_name().value_counts().index[0][:3].upper()
    for frequency, code in (("quarterly", "Q"), ("monthly", "M"), ("weekly", f"W-{weekday}")):
        if (periods := dates.to_period(code)).is_unique:
            return frequency, periods
    return None


def refuse_averages(connection: Connection, name: str, quotes: Quotes) -> None:
    if len(quotes.dates) <= _MIN_PERIODS or (spacing := _periods(pd.DatetimeIndex(quotes.dates))) is None:
        return
    frequency, periods = spacing
    daily = connection.sql(
        """select quote_date, arg_max(yield_pct, file_id) as yield_pct
        from raw.curve_quotes join ops.files using (file_id)
        where source = ? and maturity_months = 120 and withdrawn_run_id is null group by 1 order by 1""",
        params=[US_CURVE],
    ).df()
    treasury = daily["yield_pct"].groupby(pd.PeriodIndex(daily["quote_date"], freq=periods.freq)).agg(["mean", "last"])
    nearest = int(np.abs(np.log(quotes.maturity_months / 120)).argmin())
    both = treasury.join(pd.Series(quotes.yield_pct[:, nearest], periods, name="own"), how="inner")
    average, closing = both.sort_index().diff().corr(min_periods=_MIN_PERIODS)["own"].iloc[:2]
    if average > max(_MIN_CORRELATION, closing + _MIN_MARGIN):
        raise CurvehouseError(
            f"{name}: these yields move like the Treasury's {frequency} averages (correlation {average:.2f}) and not "
            f"like its closes ({closing:.2f}), and averages flatter any forecast. "
            "Load closing yields or, if these are, load them as your own curve with --month-end."
        )
