"""Workbooks, date labels, frequencies and the layouts that are only named."""

import csv
import io
import re
import zipfile

import duckdb
import numpy as np
import openpyxl
import pandas as pd
import pytest

from curvehouse.errors import CurvehouseError
from curvehouse.sources.files import find_files, read_file
from curvehouse.sources.formats import is_workbook, read_sheets
from curvehouse.sources.own_curve import OwnCurve
from curvehouse.store.format import SCHEMA
from curvehouse.store.loading import Loader

OWN = OwnCurve("desk", "par", "percent")
NAN = np.nan


def workbook(number_format="General", **sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cell in sheet["C"]:
            cell.number_format = number_format
    book.save(out)
    return out.getvalue()


def curve(data, own=OWN):
    notes = []
    [quotes] = read_file("f", data, own, notes)
    return quotes, notes


def test_every_sheet_is_read_or_named():
    data = workbook(
        about=[["A long note"]] * 9,
        new=[["date", "3M", "2Y", "10Y"], ["2024-01-31", 5.4, 4.3, 4.0], ["2023-12-29", 5.3, 4.2, 3.9]],
        old=[["date", "3M", "10Y"], ["2023-11-30", 5.5, 4.4], ["2023-12-29", 5.3, 3.9]],
    )
    quotes, notes = curve(data)
    assert quotes.dates.astype(str).tolist() == ["2023-11-30", "2023-12-29", "2024-01-31"]
    np.testing.assert_array_equal(quotes.yield_pct, [[5.5, NAN, 4.4], [5.3, 4.2, 3.9], [5.4, 4.3, 4.0]])
    assert re.search(r"read sheets 'new', 'old'.*not read: 'about'", " ".join(notes))
    assert [sheet.title for sheet in read_sheets("f", data, [])] == ["about", "new", "old"]


def test_freds_workbook_has_a_sheet_for_each_frequency():
    data = workbook(
        Daily=[["observation_date", "DGS10", "DTB3"], ["2024-01-31", 3.99, 5.22]],
        Monthly=[["observation_date", "FEDFUNDS"], ["2024-01-01", 5.33]],
    )
    quotes, series = read_file("f", data)
    assert quotes.yield_pct.tolist() == [[3.99]]
    np.testing.assert_array_equal(series.values[["FEDFUNDS", "DTB3"]], [[5.33, NAN], [NAN, 5.22]])


def test_sheets_that_disagree_are_refused():
    header = ["date", "2Y", "10Y"]
    with pytest.raises(CurvehouseError, match="sheets 'usd', 'eur' have different values for 2024-01-31"):
        curve(workbook(usd=[header, ["2024-01-31", 4.3, 4.0]], eur=[header, ["2024-01-31", 2.4, 2.2]]))


@pytest.mark.parametrize(("number_format", "stored"), [("0.00%", 0.0241), ("0.000%", 0.0241), ('0.00"%"', 2.41)])
def test_a_cell_reads_as_it_is_shown(number_format, stored):
    quotes, _ = curve(workbook(number_format, s=[[], ["date", "2Y", "10Y"], ["2024-01-31", 2.3, stored]]))
    assert quotes.yield_pct.tolist() == [[2.3, 2.41]]


def test_an_xls_file_is_a_workbook_though_it_embeds_a_zip():
    with zipfile.ZipFile(theme := io.BytesIO(), "w") as archive:
        archive.writestr("theme/theme1.xml", "")
    assert is_workbook(b"\xd0\xcf\x11\xe0" + theme.getvalue())


@pytest.mark.parametrize("spelling", ["%y/%m/%d", "%d/%m/%y", "%m/%d/%y", "%y-%b-%d", "%d-%b-%y"])
@pytest.mark.parametrize(("start", "freq", "n"), [("2019", "BME", 72), ("2001", "ME", 30), ("2008", "B", 600)])
def test_a_two_digit_year_is_found_at_either_end(spelling, start, freq, n):
    days = pd.date_range(start, periods=n, freq=freq)
    quotes, _ = curve(pd.DataFrame({"2Y": 4, "10Y": 5}, days).to_csv(date_format=spelling).encode())
    assert quotes.dates.tolist() == days.date.tolist()


@pytest.mark.parametrize("spelling", ["%y-%m", "%m/%y", "%b-%y", "%y-%b", "%YM%m", "%Y%m"])
def test_month_labels_are_month_ends(spelling):
    days = pd.date_range("2008", periods=72, freq="ME")
    quotes, _ = curve(pd.DataFrame({"2Y": 4, "10Y": 5}, days).to_csv(date_format=spelling).encode())
    assert quotes.dates.tolist() == days.date.tolist()


@pytest.mark.parametrize(
    "label", ["{y}Q{q}", "{y}-q{q}", "Q{q} {y}", "{q}Q{y}", "{y}.{q}", "{y}:0{q}", "{y}{q}", "{y}H{q}", "{y}-W0{q}"]
)
def test_a_longer_period_is_never_taken_for_a_month(label):
    rows = "".join(f"{label.format(y=y, q=q)},4,5\n" for y in (2019, 2020) for q in (1, 2, 3, 4))
    with pytest.raises(CurvehouseError, match=r"line 2: .*quarterly"):
        curve(f"date,2Y,10Y\n{rows}".encode())


def test_long_format_takes_its_unit_from_the_header_and_may_be_ragged():
    text = b"maturity_months,yield_pct,date\n120,4.0,2024-01-31\n3,5.4,2024-01-31\n120,4.2,2024-02-29\n"
    quotes, _ = curve(text)
    assert quotes.maturity_months.tolist() == [3, 120]
    np.testing.assert_array_equal(quotes.yield_pct, [[5.4, 4.0], [NAN, 4.2]])


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("DATE,T10Y3M,DGS10\n2024-01-30,-1.4,4.06\n", "T10Y3M"),
        (",DGS10,SP500\n2024-01-30,4.06,4924.97\n", "SP500"),
        ("Time Period,RIFLGFCY10_XII_N.B,RIFLGFCY10_N.B\n2024-01-30,1.8,4.06\n", "RIFLGFCY10_XII_N.B"),
    ],
)
def test_other_series_are_skipped_by_name(text, skipped):
    quotes, [note] = curve(text.encode(), None)
    assert (quotes.maturity_months.tolist(), quotes.yield_pct.tolist()) == ([120], [[4.06]])
    assert f"skipped {skipped!r}" in note


def test_bloombergs_missing_values():
    quotes, _ = curve(b"d,2Y,5Y,10Y\n2024-01-31,#N/A N/A,#N/A Field Not Applicable,4\n")
    np.testing.assert_array_equal(quotes.yield_pct, [[NAN, NAN, 4]])


def test_sentiment_was_once_surveyed_each_quarter():
    [series] = read_file("f", b"DATE,UMCSENT\n1960-02-01,100\n1960-05-01,93.3\n")
    assert series.values["UMCSENT"].tolist() == [100, 93.3]


@pytest.mark.parametrize(
    ("text", "own", "message"),
    [
        ("DATE,FEDFUNDS\n2020-01-01,1.26\n2020-04-01,0.06", None, "quarterly averages"),
        ("DATE,UMCSENT\n2020-01-01,81.5\n2021-01-01,77.6", None, "yearly averages"),
        ("DATE,GDPC1\n2020-01-01,20000\n2021-01-01,21000", None, "yearly averages"),
        ("DATE,GDPC1\n2020-01-01,20000\n2020-02-01,20000", None, "1st of the quarter"),
        ("DATE,DTB3,FEDFUNDS\n2020-01-02,1.5,1.55\n2020-01-03,1.5,1.55", None, "'FEDFUNDS': .*1st of the month"),
        ("DATE,DGS2,DGS10\n2024-02-01,4,4\n2024-02-02,4,\n2024-03-01,4,4", None, "'DGS10': .*averages"),
        ("Time Period,RIFLGFCY10_N.M\n2024-01,4.06", None, "averages.*business-day"),
        ("d,2Y,10Y\n2024-01-01,4,5\n2024-04-01,4,5", OwnCurve("d", "par", "percent", True), "1st of a quarter"),
        ("d,2Y,10Y\n19/01/31,4,5", OWN, "year first or last"),
        ("date,tenor,yield\n2024-01-31,2Y,4\n2024-01-31,24M,5", OWN, "line 3: .*also on line 2"),
        ("date,tenor,yield\n2024-01-31,2,4\n2024-01-31,10,5", OWN, "line 2, column 'tenor': .*unit"),
        ("date,tenor,yield\n2024-01-31,2Y,4\n2024-01-31,5Y,4x", OWN, "line 3, column 'yield': '4x'"),
        ("date,tenor,yield,rate\n2024-01-31,2Y,4,5", OWN, "exactly one column of yields"),
        ('<?xml version="1.0"?><feed/>', None, "XML.*CSV"),
        ("DATE,VALUE\n2024-01-30,4.06", None, "'VALUE'.*FRED name"),
        ("DATE,DGS10_PCH\n2024-01-30,4.06", None, "It has 'DGS10_PCH'"),
        ("date,BETA0,TAU1\n2024-01-30,4,1", None, "SVENY"),
        ("Date 3 24\n20190131 2.41 2.45", OWN, "spaces.*a unit"),
        ("Dates,USGG3M Index,USGG2YR Index\n2019-01-31,2.41,2.45", OWN, "column 'USGG3M Index'"),
        ("tenor,2019-01-31,2019-02-28\n3M,2.41,2.45", OWN, "down the first column"),
    ],
)
def test_the_cause_is_named(text, own, message):
    with pytest.raises(CurvehouseError, match=message):
        read_file("f", text.encode(), own)


def test_each_reported_file_gets_its_right_outcome(real_data):
    folder = real_data / "reported_faults"
    desk = pd.read_csv(folder / "own_space_separated.txt", sep=" ", index_col=0, parse_dates=True)
    whole_desk = (desk.size, "2019-01-31", "2024-12-31", pytest.approx(desk.sum().sum()))

    def plain(name, **options):
        rows = pd.read_csv(folder / name, index_col=0, na_values=["ND", "#N/A N/A", "0"], **options)
        rows = rows.drop(columns="T10Y3M", errors="ignore")
        return rows.count().sum(), rows.index[0], rows.index[-1], pytest.approx(rows.sum().sum())

    # A refusal's cause, or the count, first date, last date and sum of the values that load.
    outcomes = {
        "fred_holiday_na_formula.xls": (42, "2021-05-17", "2021-06-04", pytest.approx(24.91)),
        "own_holiday_row_of_zeros.csv": plain("own_holiday_row_of_zeros.csv"),
        "md_gaps_filled.csv": "GS5 in 2020-01 is 0.45, not blank.*--replace",
        "md_as_published.csv": (0, None, None, None),
        "own_sheet_per_year.xlsx": whole_desk,
        "own_quarter_labels.csv": "quarterly",
        "own_yy_mm_dd.csv": whole_desk,
        "fred_quarterly_average_fedfunds.csv": "monthly, and these rows are quarterly averages",
        "own_saved_by_excel.xls": whole_desk,
        "fred_one_week_with_readme.xlsx": (5, "2024-06-24", "2024-06-28", pytest.approx(21.45)),
        "fred_unnamed_date.csv": plain("fred_unnamed_date.csv"),
        "fredgraph_extra_series.csv": plain("fredgraph_extra_series.csv"),
        "fed_h15.csv": plain("fed_h15.csv", skiprows=5),
        "treasury_feed.xml": "XML.*CSV",
        "DGS10_date_value.csv": "'VALUE'.*FRED name",
        "gsw_parameters_only.csv": "SVENY",
        "own_space_separated.txt": "separated by spaces",
        "own_space_separated_bare_months.txt": "separated by spaces.*a unit",
        "own_long_format.csv": whole_desk,
        "own_ticker_headers.csv": "'USGG3M Index'",
        "own_prefixed_tenors.csv": "'CMT_3M'",
        "own_bloomberg_na.csv": plain("own_bloomberg_na.csv"),
        "own_transposed.csv": "down the first column",
        "own_percent_formatted.xlsx": whole_desk,
    }
    loaded = """select count(*), min(day)::varchar, max(day)::varchar, sum(value) from (
        select quote_date as day, yield_pct as value from raw.curve_quotes
        union all select observation_date, value from raw.series)"""
    for row in csv.DictReader((folder / "expected.csv").read_text().splitlines()):
        loader = Loader(connection := duckdb.connect().execute(SCHEMA), 1)
        [(name, data)] = find_files([folder / row["file"]])
        own, expected = OWN if "--source" in row["command_options"] else None, outcomes[row["file"]]
        if row["file"].startswith("md_"):
            loader.load("md.csv", (folder / "md_as_published.csv").read_bytes())
        if isinstance(expected, str):
            with pytest.raises(CurvehouseError, match=expected):
                loader.load(name, data, own)
        else:
            loader.load(name, data, own)
            assert (loader.n_files, connection.sql(loaded).fetchall()) == (1, [expected]), name
