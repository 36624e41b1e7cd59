import io
from datetime import date, timedelta

import openpyxl
import pandas as pd
import pytest

from curvehouse.errors import CurvehouseError
from curvehouse.portfolios.holdings import read_holdings

TERMS = [(0, "2061-06-30", 500_000), (3.125, "2068-11-15", 2_000_000), (4.625, "2071-05-31", -1_500_000)]


def read(text, notes=None):
    data = text if isinstance(text, bytes) else text.replace(" / ", "\n").encode()
    return read_holdings("mine.csv", data, [] if notes is None else notes)


def terms(holdings):
    return [(row.coupon_pct, f"{row.maturity_date:%Y-%m-%d}", row.par) for row in holdings.itertuples()]


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cell in sheet["A"]:
            cell.number_format = "0.000%"
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "coupon,maturity,par / 0,2061-06-30,500000 / 3.125,2068-11-15,2000000 / 4.625,2071-05-31,-1500000",
        'Cpn,Mat Date,Face / 0%,6/30/61,"$500,000" / 3.125%,11/15/68,"$2,000,000" / 4.625%,5/31/71,"($1,500,000)"',
        "Coupon;Maturity;Nominal / 0;30.06.2061;500.000 / 3,125;15.11.2068;2.000.000 / 4,625;31.05.2071;-1.500.000",
        "Coupon;Maturity;Nominal / 0;30.06.2061;500000 / 3,125;15.11.2068;2000000 / 4,625;31.05.2071;-1500000",
        "Rate,Due,Par ($000s) / zero,30-Jun-61,500 / 3 1/8,15-Nov-68,2000 / 4⅝,31-May-71,-1500",
        "coupon_decimal,MaturityDate,par_mm / 0,20610630,0.5 / 0.03125,20681115,2 / 0.04625,20710531,-1.5",
        "coupon (bp),maturity,qty,side / 0,June 30th 2061,5e5,L / 312.5,Nov 15 2068,2e6,Buy / "
        "462.5,May 31 2071,15e5,Short",
        "My fund / As of today / Name,Notional Value,Par Value,Coupon (%),Maturity / Bills / "
        "Treasury bill,1,500000,,2061-06-30 /  / Notes / A,2,2000000,3.125,2068-11-15 / "
        "B,3,-1500000,4.625,2071-05-31 / Total,6,1000000,, / Holdings are subject to change.",
        workbook(
            Cover=[["Fund"]],
            Bonds=[["Coupon", "Maturity", "Par"], *([c / 100, date.fromisoformat(day), p] for c, day, p in TERMS)],
        ),
    ],
    ids=["plain", "american", "german", "commas", "dealer", "decimal", "sides", "statement", "workbook"],
)
def test_holdings_read_the_same_however_they_are_written(text):
    holdings = read(text)
    assert terms(holdings) == TERMS
    assert holdings["unpriced_reason"].isna().all()


def test_an_eighth_is_an_eighth_beside_larger_coupons_or_with_its_unit():
    for text in ("coupon / 0.125,2060-01-31,1 / 4,2060-01-31,1", "coupon_pct / 0.125,2060-01-31,1"):
        assert read(text.replace(" / ", ",maturity,par / ", 1))["coupon_pct"].iloc[0] == 0.125


def test_a_two_digit_year_is_not_read_as_long_past():
    year = date.today().year + 1
    assert terms(read(f"coupon,maturity,par / 4,15/11/{year % 100},1")) == [(4, f"{year}-11-15", 1)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("coupon,maturity,par / 0.04625,2061-05-31,1", r"line 2.*could be 0\.04625% or 4\.625%"),
        ("coupon,maturity,par / 0.125,2061-05-31,1 / 0,2061-05-31,1", r"could be 0\.125% or 12\.5%"),
        ("coupon,maturity,par / 4.5,2061-05-31,1 / 0.035,2061-05-31,1", "line 3.*could be"),
        ("coupon (%),maturity,par / 0.035,2061-05-31,1", "could be"),
        ("coupon,maturity,par / 462.5,2061-05-31,1", "not between 0 and 20%"),
        ("coupon,maturity,par / 4,03/07/2061,1", "could be 2061-03-07 or 2061-07-03"),
        ("coupon,maturity,par / 4,2061-07,1", "not a full date"),
        ("coupon,maturity,par / 4,2061-02-30,1", "not a full date"),
        ("coupon,maturity,par / 4,2061-05-31,500.000", "decimals or thousands"),
        ("coupon,maturity,par / 4,2061-05-31,2,000,000", "more cells"),
        ("coupon,maturity,par / 4,2061-05-31", "cut off"),
        ("coupon,maturity,par / 4,2061-05-31,lots", "not a number"),
        ("coupon,maturity,position / 4,2061-05-31,12%", "is a weight"),
        ("coupon,maturity,par (M) / 4,2061-05-31,1", "thousands to some"),
        ("coupon,maturity,par,face / 4,2061-05-31,1,2", "'par', 'face'"),
        ("coupon,maturity,par,side / 4,2061-05-31,-1,long", "par amount is negative"),
        ("coupon,maturity,market value / 4,2061-05-31,1", "no header names the par"),
        ("coupon,maturity,par", "no holdings"),
        ("as of date,coupon,maturity,par / 2020-01-02,4,2061-05-31,1 / 2020-01-03,4,2061-05-31,1", "several days"),
        pytest.param("coupon,maturity,par" + " / 4,2061-05-31,1" * 10_001, "limit of 10,000", id="too many"),
        pytest.param(
            workbook(**{title: [["coupon", "maturity", "par"], [0.04, "2061-05-31", 1]] for title in "AB"}),
            "each list holdings",
            id="two sheets",
        ),
    ],
)
def test_what_is_ambiguous_or_broken_is_refused(text, cause):
    with pytest.raises(CurvehouseError, match=cause):
        read(text)


def test_what_cannot_be_priced_is_kept_and_named():
    far_year, next_year = (date.today() + timedelta(days=2000)).year, date.today().year + 1
    expected = {
        "9128285M8,US Treasury N/B,3.125,2068-11-15,1": None,
        "US9128285M81,,3.125,2068-11-15,1": None,
        "912797UC9,,,2068-11-15,1": None,
        ",Cash management bill,,2068-11-15,1": None,
        f"9128285M8,,4.63,{next_year}-04-30,1": None,
        f",,1.875,{far_year}-07-15,1": None,
        ",TII 0 1/8,0.125,2061-02-15,1": "inflation-linked",
        ",TREASURY (CPI) NOTE,0.125,2061-02-15,1": "inflation-linked",
        f"9128285M8,,1.875,{far_year}-07-15,1": "inflation-linked, to judge",
        ",Treasury FRN,0.098,2061-01-31,1": "floating-rate",
        ",,SOFR+10,2061-01-31,1": "floating-rate",
        f"9128285M8,,3.913,{next_year}-04-30,1": "floating-rate, to judge",
        "037833100,,3,2061-01-31,1": "not an issue",
        ",FNMA 30-year,3,2061-01-31,1": "not an issue",
        ",10-year futures,6,2061-01-31,1": "a derivative",
        ",Cash,,-,1": "no maturity",
        ",,,2061-01-31,1": "no coupon",
        ",,4,2061-01-31,": "no par",
        "912797UC9,,3.7,2061-01-31,1": "a bill or a strip",
        "TIPS / ,,2,2061-02-15,1": "inflation-linked",
    }
    reasons = read(" / ".join(["cusip,name,coupon,maturity,par", *expected]))["unpriced_reason"]
    for (row, start), reason in zip(expected.items(), reasons, strict=True):
        assert pd.isna(reason) if start is None else reason.startswith(start), row


def test_a_column_can_flag_linkers():
    holdings = read("coupon,maturity,par,Index ratio / 1,2061-02-15,1,1.21 / 1,2061-02-15,1,")
    assert list(holdings["unpriced_reason"].fillna("")) == ["inflation-linked", ""]


def test_markets_and_currencies_are_recognised():
    holdings = read(
        "isin,name,coupon,maturity,par,ccy / GB0002634946,,4,2061-03-31,£1, / ,Bund,2,2061-02-15,1,eur / "
        "US9128285M81,,3,2061-02-15,1,"
    )
    assert list(holdings["market"]) == ["uk", "germany", "treasury"]
    assert list(holdings["currency"].fillna("")) == ["GBP", "EUR", ""]


def test_an_isin_stands_in_for_a_missing_cusip():
    holdings = read("cusip,isin,coupon,maturity,par / -,GB0002634946,4,2061-03-31,1 / '9128285M8',-,4,2061-03-31,1")
    assert list(holdings["cusip"]) == ["GB0002634946", "9128285M8"]
    assert list(holdings["market"]) == ["uk", "treasury"]


def test_made_up_codes_say_nothing_about_the_issuer():
    rows = [f"{100_000_000 + number},4,2061-03-31,1" for number in range(30)]
    assert read(" / ".join(["cusip,coupon,maturity,par", *rows]))["unpriced_reason"].isna().all()


def test_what_was_assumed_or_passed_over_is_noted():
    notes = []
    read("id,coupon,maturity,quantity / A,4,2061-03-31,1 / Total,,,1", notes)
    assert "line 3 is a total" in notes[0]
    assert "took 'quantity' as the par amount" in notes[1]
