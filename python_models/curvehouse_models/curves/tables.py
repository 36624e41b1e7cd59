"""Zero curves over a long table, for the dbt Python model."""

import numpy as np
import pandas as pd

from curvehouse_models.curves.zero import zero_curve


def zero_curves(quotes: pd.DataFrame) -> pd.DataFrame:
    """A zero yield for every whole month of maturity, from each source and month's closing quotes."""
    quotes = quotes.sort_values(["source", "month", "maturity_months"], ignore_index=True)
    tenors, values = quotes["maturity_months"].to_numpy(), quotes["yield_pct"].to_numpy()
    rows, maturities, yields = [np.empty(0, int)], [np.empty(0, int)], [np.empty(0)]
    for day in quotes.groupby(["source", "month"]).indices.values():
        months, zeros = zero_curve(tenors[day], values[day], is_par=quotes["kind"].iat[day[0]] == "par")
        rows.append(np.full(len(months), day[0]))
        maturities.append(months)
        yields.append(zeros)
    curves = quotes[["source", "month", "quote_date", "is_complete"]].take(np.concatenate(rows))
    curves = curves.assign(maturity_months=np.concatenate(maturities), yield_pct=np.concatenate(yields))
    return curves.astype({"source": "string"})  # DuckDB cannot tell that an empty column of objects is text
