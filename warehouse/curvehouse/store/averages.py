"""Catch monthly averages that are dated like month-end yields, by their likeness to the Treasury's."""

import numpy as np
import pandas as pd

from curvehouse.errors import CurvehouseError
from curvehouse.sources.releases import Quotes
from curvehouse.store.connections import Connection

_MIN_MONTHS = 24
# Changes in averages and in closes correlate at about 0.65, so a related curve sides clearly with one.
_MIN_CORRELATION, _MIN_MARGIN = 0.6, 0.15


def refuse_averages(connection: Connection, name: str, quotes: Quotes) -> None:
    months = pd.PeriodIndex(quotes.dates, freq="M")
    if not months.is_unique:  # daily rows
        return
    treasury = connection.sql(
        """select date_trunc('month', quote_date) as month, avg(yield_pct) as average,
            arg_max(yield_pct, quote_date) as closing
        from raw.curve_quotes join ops.files using (file_id)
        where source = 'treasury' and maturity_months = 120 and withdrawn_run_id is null group by 1"""
    ).df()
    nearest = int(np.abs(np.log(quotes.maturity_months / 120)).argmin())
    own = pd.Series(quotes.yield_pct[:, nearest], months, name="own")
    both = treasury.set_index(pd.PeriodIndex(treasury.pop("month"), freq="M")).join(own, how="inner")
    average, closing = both.sort_index().diff().corr(min_periods=_MIN_MONTHS)["own"].iloc[:2]
    if average > max(_MIN_CORRELATION, closing + _MIN_MARGIN):
        raise CurvehouseError(
            f"{name}: these yields move like the Treasury's monthly averages (correlation {average:.2f}) and not like "
            f"its month-end closes ({closing:.2f}), and averages flatter any forecast. "
            "Load month-end yields or, if these are, add --month-end."
        )
