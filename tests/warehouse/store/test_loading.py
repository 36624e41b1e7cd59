import duckdb
import numpy as np
import pandas as pd
import pytest

from curvehouse.errors import CurvehouseError
from curvehouse.sources.own_curve import OwnCurve
from curvehouse.store.connections import scalar
from curvehouse.store.format import SCHEMA
from curvehouse.store.loading import Loader, withdraw
from support import ROOT

ZERO = OwnCurve("desk", "zero", "percent")
RANKED = (ROOT / "models_sql/staging/stg_files.sql").read_text().replace("{{ source('ops', 'files') }}", "ops.files")
JANUARY_1Y = f"""select arg_max(yield_pct, release_rank) from raw.curve_quotes join ({RANKED}) using (file_id)
    where quote_date = '2024-01-31' and maturity_months = 12"""


@pytest.fixture
def connection():
    return duckdb.connect().execute(SCHEMA)


@pytest.fixture
def loader(connection):
    return Loader(connection, 1)


@pytest.mark.parametrize(
    ("period", "frequency"), [("W-FRI", "weekly"), ("W-WED", "weekly"), ("ME", "monthly"), ("QE", "quarterly")]
)
def test_averages_are_caught_even_when_dated_like_closes(loader, period, frequency):
    days = pd.bdate_range("2000", "2015-12-31", name="date")
    daily = pd.Series(6 + np.random.default_rng(0).normal(0, 0.03, len(days)).cumsum(), days, name="DGS10")
    loader.load("DGS10.csv", daily.to_csv().encode())
    periods = pd.DataFrame({"5Y": daily + 0.3, "10Y": daily + 0.5}).resample(period)
    with pytest.raises(CurvehouseError, match=f"{frequency} averages"):
        loader.load("averages.csv", periods.mean().to_csv().encode(), ZERO)
    loader.load("closes.csv", periods.last().to_csv().encode(), ZERO)
    assert loader.n_files == 2


def test_a_curve_cannot_change_its_kind(loader):
    loader.load("a.csv", b"d,1Y,2Y\n2024-01-31,4,5", ZERO)
    with pytest.raises(CurvehouseError, match="not par yields"):
        loader.load("b.csv", b"d,1Y,2Y\n2024-02-29,4,5", OwnCurve("desk", "par", "percent"))


@pytest.mark.parametrize("step", [1, -1])
def test_the_release_that_reaches_later_wins_in_either_order(connection, loader, step):
    for data in [b"d,1Y,2Y\n2024-01-31,4,5", b"d,1Y,2Y\n2024-01-31,4.5,5\n2024-02-29,4,5"][::step]:
        loader.load("a.csv", data, ZERO)
    assert scalar(connection, JANUARY_1Y) == 4.5


def test_replace_lets_a_shorter_curve_win_until_it_is_withdrawn_or_revised(connection, loader):
    loader.load("long.csv", b"d,1Y,2Y\n2024-01-31,4,5\n2024-02-29,4,5", ZERO)
    for name, rate in [("first.csv", 4.1), ("second.csv", 4.2)]:
        loader.load(name, f"d,1Y,2Y\n2024-01-31,{rate},5".encode(), ZERO, replace=True)
        assert scalar(connection, JANUARY_1Y) == rate
    withdraw(connection, "second.csv", 2)
    assert scalar(connection, JANUARY_1Y) == 4.1
    loader.load("next.csv", b"d,1Y,2Y\n2024-01-31,4.3,5\n2024-02-29,4,5", ZERO)
    assert scalar(connection, JANUARY_1Y) == 4.3


def test_a_replaced_series_is_ranked_against_its_own_files_alone(connection, loader):
    january = f"""select arg_max(value, release_rank) from raw.series join ({RANKED}) using (file_id)
        where observation_date = '2024-01-01'"""
    loader.load("a.csv", b"DATE,FEDFUNDS\n2024-01-01,5.3\n2024-02-01,5.3")
    loader.load("b.csv", b"DATE,DTB3\n2024-06-28,5.2")
    loader.load("c.csv", b"DATE,FEDFUNDS\n2024-01-01,5.31", replace=True)
    assert scalar(connection, january) == 5.31
    loader.load("d.csv", b"DATE,FEDFUNDS\n2024-01-01,5.33\n2024-02-01,5.3\n2024-03-01,5.3")
    assert scalar(connection, january) == 5.33


def test_only_a_file_that_loads_leaves_notes(loader):
    with pytest.raises(CurvehouseError):
        loader.load("bad.csv", b"DATE,DGS10,SP500\n2024-01-30,x,4900")
    loader.load("good.csv", b"DATE,DGS10,SP500\n2024-01-30,4.06,4900")
    assert loader.notes == ["good.csv: skipped 'SP500': not among the FRED series that curvehouse uses."]
