"""Zeros that mean missing go, and real ones stay."""

import numpy as np
import pandas as pd
import pytest

from curvehouse.errors import CurvehouseError
from curvehouse.sources.files import read_file
from curvehouse.sources.own_curve import OwnCurve
from curvehouse.sources.releases import Quotes

OWN = OwnCurve("desk", "par", "percent")
GONE = "gone"


def check(columns, own=None, start="2021-05-25", freq="B"):
    """Each GONE is written as 0 and must come back missing. Every other value must come back as it is."""
    frame = pd.DataFrame(columns, dtype=object)
    frame.index = pd.date_range(start, periods=len(frame), freq=freq, name="date")
    is_gone, notes = frame == GONE, []
    [release] = read_file("f.csv", frame.mask(is_gone, 0).to_csv().encode(), own, notes)
    found = release.yield_pct if isinstance(release, Quotes) else release.values
    np.testing.assert_array_equal(found, frame.mask(is_gone).astype(float))
    assert len(notes) == is_gone.any(axis=None)
    return notes


def test_a_holiday_is_missing_even_beside_real_zeros():
    notes = check({"DGS1MO": [0.01, 0, 0.01, 0, GONE, 0.01]})
    assert notes == ["f.csv: took 1 zero as missing, on 2021-05-31."]


@pytest.mark.parametrize(
    "columns",
    [
        {"DGS10": [1.56, GONE, 1.61]},
        {"DGS10": [1.56, 1.58, GONE]},
        {"DGS20": [GONE, GONE, GONE, 6.12]},
        {"DGS3MO": [0.14, 0.14, GONE, 0.13]},
        {"DGS1MO": [0.01, GONE, 0.01, 0.02], "DGS2": [0.15, GONE, 0.14, 0.15]},
        {"DGS1MO": [0.03, 0, 0.02], "DGS3MO": [0.04, 0, 0.01]},
        {"DTB3": [0.01, 0, -0.01, 0.01, GONE]},
        {"T10Y2Y": [0.2, 0, -0.2]},
        {"T10Y2Y": [1.41, GONE, 1.44]},
    ],
)
def test_freds_daily_series(columns):
    check(columns)


@pytest.mark.parametrize(
    "columns", [{"UMCSENT": [86.2, GONE, GONE, 90.7, 91.2]}, {"FEDFUNDS": [5.33, GONE, 5.33]}, {"USREC": [1, 0, 1]}]
)
def test_freds_monthly_series(columns):
    check(columns, start="2020-01-01", freq="MS")


@pytest.mark.parametrize(
    "columns",
    [
        {"3M": [5.46, GONE, 5.44], "10Y": [4.2, GONE, 4.33]},
        {"3M": [5.46, GONE, 5.44], "10Y": [4.2, 4.25, 4.33]},
        {"10Y": [4.2, 4.3], "30Y": [GONE, GONE]},
        {"1M": [GONE, GONE, 0.05], "3M": [3.1, 2.0, 0.08]},
        {"1Y": [-0.02, GONE, 0.01], "10Y": [0.03, GONE, 0.02]},
        {"1M": [1.56, 1.45, 0], "3M": [1.55, 1.27, 0.11]},
        {"3M": [0.05, 0, 0.06], "10Y": [3.4, 3.8, 3.6]},
        {"2Y": [-0.61, -0.7, -0.66], "10Y": [0.18, 0, -0.2], "30Y": [0.8, 0.6, 0.4]},
        {"10Y": [-0.6, -0.7, -0.55], "30Y": [-0.1, 0, -0.08]},
    ],
)
def test_month_ends_of_any_market(columns):
    check(columns, OWN, freq="ME")


def test_no_level_of_gdp_is_zero():
    [gdp] = read_file("r.csv", b"DATE,ROUTPUT99M12,ROUTPUT00M1\n1999:Q3,10,11\n1999:Q4,0,12\n")
    assert gdp.values["value"].tolist() == [10, 11, 12]


def test_a_file_of_nothing_but_zeros_is_refused():
    with pytest.raises(CurvehouseError, match="only zeros"):
        read_file("f.csv", b"d,3M,10Y\n2024-01-31,0,0\n", OWN)
