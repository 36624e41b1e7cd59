"""Indicators from file to view: when each value and each revision becomes known."""

import io
import re
from datetime import date, timedelta

import duckdb
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curvehouse.errors import CurvehouseError
from curvehouse.sources.files import find_files
from curvehouse.sources.own_curve import OwnCurve
from curvehouse.sources.own_series import OwnSeries
from curvehouse.store.format import SCHEMA
from curvehouse.store.loading import Loader, withdraw
from support import ROOT

PMI = OwnSeries("pmi", 3)
TODAY = str(date.today())
FIRST = "date,pmi\n2024-01-01,49.1\n2024-02-01,47.8\n"
FIRST_ROWS = [("2024-01-01", "2024-02-03", 49.1), ("2024-02-01", "2024-03-03", 47.8)]
RELEASES = """Survey   True Deadline Date   News Release Date

2018 Q4     11/6/18     11/13/18
2019 Q1     3/12/19**   3/22/19**
     Q2     5/7/19      5/10/19

**Delayed by a shutdown.
"""
MEANS = (
    "YEAR,QUARTER,TBILL1,TBILL2,TBILL6\n1989,4,7.8,7.6,7.1\n1990,2,7.7,7.8,7.5\n2019,1,2.3,2.4,2.7\n2019,3,2.3,2,1.8\n"
)


class Store:
    def __init__(self):
        self.connection, self.n_runs = duckdb.connect().execute(SCHEMA), 0
        for model in ("stg_files", "stg_indicators"):
            sql = (ROOT / f"models_sql/staging/{model}.sql").read_text()
            sql = re.sub(r"{{ config.* }}", "", sql)
            sql = re.sub(r"{{ source\('(?:ops|indicator_loads)', '(\w+)'\) }}", r"ops.\1", sql)
            sql = re.sub(r"{{ source\('\w+', '(\w+)'\) }}", r"raw.\1", sql)
            self.connection.execute(f"create view {model} as " + re.sub(r"{{ ref\('(\w+)'\) }}", r"\1", sql))

    def load(self, *contents, own=PMI, name="pmi.csv", replace=False):
        self.n_runs += 1
        loader = Loader(self.connection, self.n_runs)
        for content in contents:
            loader.load(name, content if isinstance(content, bytes) else content.encode(), own, replace=replace)
        return " ".join(loader.notes)

    def rows(self, series="pmi"):
        query = "select observation_date::text, known_date::text, value from stg_indicators where series = ?"
        return sorted(self.connection.execute(query, [series]).fetchall())


@pytest.fixture
def store():
    return Store()


@pytest.mark.parametrize(
    ("dates", "first_day", "known"),
    [
        ("2024-01-01 2024-02-01", "2024-01-01", "2024-02-03"),
        ("2024-01-31 2024-02-29", "2024-01-01", "2024-02-03"),
        ("2024-01-15 2024-02-15 2024-05-15", "2024-01-01", "2024-02-03"),
        ("Jan-24 Feb-24", "2024-01-01", "2024-02-03"),
        ("01/02/2024 01/03/2024", "2024-02-01", "2024-03-03"),
        ("2024Q1 2024Q2", "2024-01-01", "2024-04-03"),
        ("Q1-2024", "2024-01-01", "2024-04-03"),
        ("2024-01-01 2024-04-01", "2024-01-01", "2024-04-03"),
        ("2024-03-01 2024-06-01", "2024-01-01", "2024-04-03"),
        ("2024-03-31 2024-06-30", "2024-01-01", "2024-04-03"),
        ("2023 2024", "2023-01-01", "2024-01-03"),
        ("2022-07-01 2023-07-01", "2022-07-01", "2023-07-03"),
        ("2024-01-05 2024-01-12", "2024-01-05", "2024-01-08"),
        ("2024-02-01 2024-02-02", "2024-02-01", "2024-02-04"),
    ],
)
def test_the_lag_counts_from_the_end_of_the_period(store, dates, first_day, known):
    store.load("when,level\n" + "".join(f"{day},5{row}.5\n" for row, day in enumerate(dates.split())))
    assert store.rows()[0] == (first_day, known, 50.5)


@pytest.mark.parametrize(
    "text",
    [
        "2024-01-01,49.1\n2024-02-01,47.8",
        "Factory survey,\n2024-02-01,47.8\n2024-01-01,49.1\n",
        "Factory survey;\n\nMonat;Wert\n01.12.2023;\n01.01.2024;49,1\n01.02.2024;47,8\nSource: our desk;\n",
        ",date,orders,PMI\n0,2024-01,7,49.1\n1,2024-02,8,47.8\n",
        "value,Date\n49.1%,31 Jan 2024\n47.8%,29 Feb 2024\n47.8%,29 Feb 2024\n",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(store, text):
    store.load(text)
    assert store.rows() == FIRST_ROWS


@pytest.mark.parametrize(
    ("text", "lag_days", "cause"),
    [
        (FIRST, None, "--lag-days or a column"),
        ("date,pmi\n2024-01-01,49.1\n", 3, "daily or monthly"),
        ("date,a,b\n2024-01-01,1,2\n2024-02-01,1,2\n", 3, "any of 'a', 'b'"),
        (FIRST + "2024-03-01,50\n2024-03-31,51\n", 3, "line 5: 2024-03-01 is also on line 4"),
        ("date,pmi,published\n2024-02-01,1,2024-01-05\n2024-03-01,1,2024-04-05\n", None, "line 2: .*before its date"),
        ("date,pmi\nsoon,high\n", 3, "no row has a date"),
    ],
)
def test_an_unclear_file_is_refused(store, text, lag_days, cause):
    with pytest.raises(CurvehouseError, match=cause):
        store.load(text, own=OwnSeries("pmi", lag_days))


@pytest.mark.parametrize(("name", "lag_days"), [("spf_bill_0", 3), ("treasury", 3), ("a b", 3), ("pmi", -1)])
def test_a_taken_name_or_a_negative_lag_is_refused(name, lag_days):
    with pytest.raises(CurvehouseError):
        OwnSeries(name, lag_days)


def test_a_curve_and_a_series_cannot_share_a_name(store):
    store.load(FIRST)
    with pytest.raises(CurvehouseError, match="already names a series"):
        store.load("d,1Y,2Y\n2024-01-31,4,5", own=OwnCurve("pmi", "zero", "percent"))


def test_a_later_file_adds_vintages_and_withdrawing_either_leaves_the_other(store):
    later = "date,pmi\n2023-12-01,47\n2024-01-01,49.1\n2024-02-01,48\n2024-03-01,50.3\n"
    store.load(FIRST)
    assert f"revises 1 value, as of {TODAY}" in store.load(later)
    added = [("2023-12-01", TODAY, 47), ("2024-02-01", TODAY, 48), ("2024-03-01", "2024-04-03", 50.3)]
    assert store.rows() == sorted(FIRST_ROWS + added)
    withdraw(store.connection, "1", 3)
    (alone := Store()).load(later)
    assert store.rows() == alone.rows()


@settings(max_examples=12)
@given(st.lists(st.dictionaries(st.integers(1, 9), st.integers(1, 3), min_size=1), min_size=1, max_size=3))
def test_no_later_file_changes_what_an_earlier_origin_saw(editions):
    store = Store()
    store.load("date,pmi\n2024-03-01,1\n2024-04-01,2\n")
    for edition in editions:
        before = store.rows()
        origin = max(known for _, known, _ in before if known < TODAY)
        store.load("date,pmi\n" + "".join(f"2024-0{month}-01,{value}\n" for month, value in edition.items()))
        assert [row for row in store.rows() if row[1] <= origin] == [row for row in before if row[1] <= origin]


def test_a_revision_waits_for_tomorrow_once_todays_close_is_loaded(store):
    store.load(FIRST)
    store.load(f"d,1Y,2Y\n2024-01-30,4,5\n{TODAY},4,5", own=OwnCurve("desk", "zero", "percent"))
    store.load("date,pmi\n2024-02-01,48\n")
    assert store.rows()[-1] == ("2024-02-01", str(date.today() + timedelta(days=1)), 48)


def test_only_replace_rewrites_history(store):
    store.load(FIRST)
    assert "which wins" in store.load("date,pmi\n2024-01-01,40\n")
    assert "keep the days of publication" in store.load(FIRST, own=OwnSeries("pmi", 10))
    assert store.rows() == FIRST_ROWS
    store.load("date,pmi\n2024-01-01,40\n", own=OwnSeries("pmi", 10), replace=True)
    assert store.rows() == [("2024-01-01", "2024-02-10", 40), FIRST_ROWS[1]]


def test_files_loaded_together_make_one_history(store):
    store.load(FIRST, "date,pmi\n2023-11-01,46\n2023-12-01,47\n")
    assert store.rows() == [("2023-11-01", "2023-12-03", 46), ("2023-12-01", "2024-01-03", 47), *FIRST_ROWS]


def test_stated_days_of_publication_give_true_vintages(store):
    rows = [("2024-01-01", "2024-01-24", 50), ("2024-01-01", "2024-03-01", 49), ("2024-02-01", "2024-03-01", 48)]
    rows += [("2024-01-01", "2024-04-01", 47)]
    for n_rows in (3, 4):
        text = "date,published,value\n" + "".join(",".join(map(str, row)) + "\n" for row in rows[:n_rows])
        store.load(text, own=OwnSeries("pmi"))
        assert store.rows() == sorted(rows[:n_rows])


@pytest.mark.parametrize("step", [1, -1])
def test_the_survey_takes_its_true_release_dates_in_either_order(store, step):
    for name, text in [("mean.csv", MEANS), ("dates.txt", RELEASES)][::step]:
        store.load(text, own=None, name=name)
    assert store.rows("spf_bill_0") == [
        ("1989-10-01", "1990-01-31", 7.6),
        ("1990-04-01", "1990-08-31", 7.8),
        ("2019-01-01", "2019-03-22", 2.4),
        ("2019-07-01", "2019-09-30", 2.0),
    ]
    assert [value for *_, value in store.rows("spf_bill_4")] == [7.1, 7.5, 2.7, 1.8]


def test_a_short_survey_file_must_say_whether_it_holds_medians(store):
    with pytest.raises(CurvehouseError, match="means or medians"):
        store.load(MEANS, own=None, name="survey.csv")
    store.load(MEANS, own=None, name="medianLevel.csv")
    assert (len(store.rows("spf_median_bill_0")), store.rows("spf_bill_0")) == (4, [])


def test_a_folder_gives_its_release_dates_and_not_its_notes(tmp_path):
    (tmp_path / "dates.txt").write_text(RELEASES)
    (tmp_path / "readme.txt").write_text("Downloaded on Monday.")
    assert [name for name, _ in find_files([tmp_path])] == [str(tmp_path / "dates.txt")]


def test_the_funds_rate_is_known_on_the_next_business_day_even_beside_yields(store):
    notes = store.load("DATE,DGS10,DFF\n2024-01-11,4,5.31\n2024-01-12,4,5.32\n2024-01-13,,5.32\n", own=None)
    assert [known for _, known, _ in store.rows("funds_rate")] == ["2024-01-12", "2024-01-16", "2024-01-16"]
    assert (notes, store.connection.sql("select count(*) from raw.curve_quotes").fetchall()) == ("", [(2,)])
    store.load("DATE,DFF\n2024-01-10,5.3\n2024-01-11,5.31\n", own=None)
    assert store.rows("funds_rate")[0] == ("2024-01-10", "2024-01-11", 5.3)


@pytest.mark.parametrize("rows", ["2024-01-01,5.33\n2024-02-01,5.33\n", "2024-01-02,0.0533\n2024-01-03,0.0533\n"])
def test_a_funds_rate_in_averages_or_decimals_is_refused(store, rows):
    with pytest.raises(CurvehouseError, match="DFF"):
        store.load(f"DATE,DFF\n{rows}", own=None)


def test_a_workbook_with_a_sheet_for_each_year_is_one_series(store):
    book = openpyxl.Workbook()
    for year in (2023, 2024):
        sheet = book.create_sheet(str(year))
        for row in [("Month", "Index"), (date(year, 1, 1), 50), (date(year, 2, 1), 51)]:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    store.load(buffer.getvalue())
    assert [known for _, known, _ in store.rows()] == ["2023-02-03", "2023-03-03", "2024-02-03", "2024-03-03"]


def test_the_real_survey_and_funds_rate_equal_an_independent_reading(store, real_data):
    for name, data in find_files([real_data / "surveys", real_data / "policy_rate"]):
        assert store.load(data, own=None, name=f"unnamed{name[-4:]}") == ""
    for file, sheet, series, column in [
        ("mean_tbill_level", 0, "spf_bill_0", "TBILL2"),
        ("meanLevel", "TBOND", "spf_bond_4", "TBOND6"),
        ("medianLevel", "TBILL", "spf_median_bill_2", "TBILL4"),
    ]:
        table = pd.read_excel(real_data / f"surveys/{file}.xlsx", sheet, engine="calamine").dropna(subset=column)
        expected = [(f"{y}-{3 * q - 2:02}-01", v) for y, q, v in table[["YEAR", "QUARTER", column]].itertuples(False)]
        assert [(day, value) for day, _, value in store.rows(series)] == expected
    known = {day: known for day, known, _ in store.rows("spf_bill_0")}
    assert [known[day] for day in ("1993-01-01", "2013-10-01", "2025-10-01")] == [
        "1993-03-01",
        "2013-11-25",
        "2025-11-17",
    ]
    assert [value for *_, value in store.rows("funds_rate")] == pd.read_csv(real_data / "policy_rate/DFF.csv")[
        "DFF"
    ].tolist()
