import pandas as pd
import pytest

from curvehouse.errors import CurvehouseError
from curvehouse.sources.own_curve import OwnCurve
from curvehouse.store.connections import scalar, writing
from curvehouse.store.loading import Loader

ZERO = OwnCurve("desk", "zero", "percent")


@pytest.fixture
def connection(db):
    with writing(db) as connection:
        yield connection


def test_monthly_averages_are_caught_even_when_dated_at_month_ends(connection, files):
    daily = pd.read_csv(files / "DGS10.csv", index_col=0, parse_dates=True)["DGS10"]
    months = pd.DataFrame({"5Y": daily + 0.3, "10Y": daily + 0.5})[:"2010"].resample("ME")
    loader = Loader(connection, 2)
    with pytest.raises(CurvehouseError, match="monthly averages"):
        loader.load("averages.csv", months.mean().to_csv().encode(), ZERO)
    loader.load("closes.csv", months.last().to_csv().encode(), ZERO)
    assert loader.n_files == 1


def test_a_curve_cannot_change_its_kind(connection):
    loader = Loader(connection, 2)
    loader.load("a.csv", b"d,1Y,2Y\n2024-01-31,4,5", ZERO)
    with pytest.raises(CurvehouseError, match="not par yields"):
        loader.load("b.csv", b"d,1Y,2Y\n2024-02-29,4,5", OwnCurve("desk", "par", "percent"))


@pytest.mark.parametrize("step", [1, -1])
def test_the_release_that_reaches_later_wins_in_either_order(connection, step):
    loader = Loader(connection, 2)
    for data in [b"d,1Y,2Y\n2024-01-31,4,5", b"d,1Y,2Y\n2024-01-30,4.5,5\n2024-02-29,4,5"][::step]:
        loader.load("a.csv", data, ZERO)
    query = "select yield_pct from features.closing_quotes where source = 'desk' order by month, maturity_months"
    assert scalar(connection, query) == 4.5
