"""A history that is loaded again with more days is kept once, and nothing else can tell."""

from unittest.mock import patch

import duckdb
import pandas as pd
from hypothesis import example, given, settings
from hypothesis import strategies as st

from curvehouse.store import continuations
from curvehouse.store.connections import scalar
from curvehouse.store.format import SCHEMA
from curvehouse.store.loading import Loader, withdraw

DAYS = pd.bdate_range("2024-01-02", periods=6, name="observation_date")
IN_FORCE = """select maturity_months, quote_date, arg_max((yield_pct, file_id), (last_date, file_id))
    from raw.curve_quotes join ops.files using (file_id) where withdrawn_run_id is null group by all order by all"""
OF_EACH_FILE = """select files.file_id, maturity_months, quote_date, yield_pct
    from ops.files join raw.curve_quotes quotes
        on quotes.file_id = coalesce(held_by_file_id, files.file_id) and quote_date <= last_date
    order by all"""


def history(series, n_days, *, is_revised=False):
    values = pd.Series(4.0, DAYS[:n_days], name=series)
    values.iloc[0] += 0.05 * is_revised
    return values.to_csv().encode()


def loaded(steps):
    """Each step is a file to load, or None to withdraw the newest file in use."""
    connection = duckdb.connect().execute(SCHEMA)
    for run_id, data in enumerate(steps):
        if data is not None:
            Loader(connection, run_id).load("file.csv", data)
        elif newest := scalar(connection, "select max(file_id) from ops.files where withdrawn_run_id is null"):
            withdraw(connection, str(newest), run_id)
    return connection


FILES = st.builds(history, st.sampled_from(["DGS2", "DGS10"]), st.integers(2, 6), is_revised=st.booleans())


@settings(max_examples=8, derandomize=True, deadline=None)
@given(st.lists(FILES | FILES | st.none(), min_size=6, max_size=9))
@example([history("DGS10", 5), history("DGS10", 4), history("DGS10", 6), None])
def test_the_values_in_force_and_each_files_own_are_as_if_every_file_were_kept_whole(steps):
    steps = [history("DGS10", 2), history("DGS10", 3), *steps]
    with patch.object(continuations, "absorb_earlier_files"):
        whole = loaded(steps)
    once = loaded(steps)
    for query in (IN_FORCE, OF_EACH_FILE):
        assert once.sql(query).fetchall() == whole.sql(query).fetchall()


def test_a_growing_history_is_kept_once_and_comes_back_when_its_holder_is_withdrawn():
    growing = [history(series, n_days) for n_days in (3, 4, 5) for series in ("DGS10", "DTB3", "DFF")]
    for steps, expected in [(growing, 5), ([*growing, None, None, None], 4)]:
        connection = loaded(steps)
        for table in ("curve_quotes", "series", "indicators"):
            in_use = f"select count(*) from raw.{table} join ops.files using (file_id) where withdrawn_run_id is null"
            assert scalar(connection, in_use) == expected


def test_the_file_that_revised_an_indicator_keeps_its_rows_and_so_its_date():
    connection = loaded([history("DFF", 2), *(history("DFF", n_days, is_revised=True) for n_days in (3, 4, 5))])
    assert connection.sql("select distinct file_id from raw.indicators order by 1").fetchall() == [(1,), (2,), (4,)]
