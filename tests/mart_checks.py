"""Helpers for recomputing the marts. Each fails on no rows, so that no check passes on an empty mart."""

import numpy as np
import pandas as pd

from support import query

CELL = ["study", "source", "model", "horizon_months", "target"]
LIVE = "study = 'live' and horizon_months = 3"


def rows(db, sql):
    found = query(db, sql)
    assert len(found), f"no rows in: {sql}"
    return found


def assert_matches(db, sql, expected):
    """``sql`` gives just the rows of ``expected``, whose index is their key, and the same numbers in its columns."""
    found = rows(db, sql).set_index(expected.index.names).sort_index()
    expected = pd.DataFrame(expected).sort_index()
    assert found.index.tolist() == expected.index.tolist()
    for column in expected:
        np.testing.assert_allclose(
            found[column].astype(float), expected[column].astype(float), rtol=1e-7, atol=1e-9, err_msg=column
        )


def later(month, months):
    return month + pd.DateOffset(months=months)


def rms(values):
    return np.sqrt(np.mean(np.square(values)))


def zero_prices(db):
    """The price of a dollar: a row for each month, and a column for each maturity in months."""
    yields = rows(db, "from marts.yields").pivot(index="month", columns="maturity_months", values="yield_pct")
    return np.exp(-yields * yields.columns.to_numpy() / 1200)
