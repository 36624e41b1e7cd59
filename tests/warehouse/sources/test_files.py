"""Every reader, through the one door that files come in by."""

import csv
import io
import re
import zipfile
from datetime import date, datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curvehouse.errors import CurvehouseError
from curvehouse.sources import files, sheet
from curvehouse.sources.files import find_files, read_file, unpack
from curvehouse.sources.own_curve import OwnCurve

DAYS = [date(2024, 1, 30), date(2024, 1, 31), date(2024, 2, 1), date(2024, 2, 2)]
ENDS = [date(2023, 11, 30), date(2023, 12, 29), date(2024, 1, 31), date(2024, 2, 29)]
STARTS = [date(1959, 1, 1), date(1959, 2, 1), date(1959, 3, 1), date(1959, 4, 1)]
OWN = OwnCurve("desk", "zero", "percent")


def grid(header, dates, scale=1.0, skip=0):
    width = len(header) - 1 - skip
    return [
        header,
        *(
            [day, *[7] * skip, *(round((4 + i / 8 + j / 100) * scale, 6) for j in range(width))]
            for i, day in enumerate(dates)
        ),
    ]


TREASURY = ["Date", "1 Mo", "1.5 Month", "3 Mo", "6 Mo", "1 Yr", "2 Yr", "3 Yr", "5 Yr", "7 Yr", "10 Yr"]
MACRO = grid(["sasdate", "RPI", "CLAIMSx", "S&P div yield"], STARTS, scale=1000.5)
SAMPLES = {
    "fred": grid(["observation_date", "DGS10", "DGS3MO"], DAYS),
    "fred_monthly": grid(["DATE", "FEDFUNDS"], STARTS, scale=2),
    "treasury": grid(TREASURY, DAYS),
    "kernel_ridge": grid(["", "MAX_DATA_TTM", "1", "2", "360"], ENDS, 0.01, skip=1),
    "liu_wu": grid(["", *(f"{months:3} m" for months in range(1, 121))], ENDS),
    "gsw": grid(["Date", "BETA0", "SVENY01", "SVENY10"], DAYS, skip=1),
    "h15": grid(["Time Period", "RIFLGFCM03_N.B", "RIFLGFCY10_N.B"], DAYS),
    "long": [
        ["date", "tenor", "yield"],
        *([d, t, y + d.month / 8] for d in ENDS for t, y in [("2Y", 4.0), ("3M", 5.0)]),
    ],
    "fred_md": [MACRO[0], ["Transform:", 5, 5, 2], *MACRO[1:]],
    "own": grid(["day", "3M", "3Y", "10 YR"], ENDS),
}


def text(rows, delimiter=",", day="%Y-%m-%d", number=str, **options):
    def spell(cell):
        return cell.strftime(day) if isinstance(cell, date) else number(cell) if isinstance(cell, float) else cell

    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, **options).writerows([map(spell, row) for row in rows])
    return out.getvalue().encode()


def workbook(rows):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes come first"])
    data = book.create_sheet()
    for row in rows:
        data.append([datetime(cell.year, cell.month, cell.day) if isinstance(cell, date) else cell for cell in row])
    book.save(out)
    return out.getvalue()


def european(number):
    return f"{number:,}".translate(str.maketrans(",.", ".,"))


RESAVED = {
    "semicolons and decimal commas": lambda rows: text(rows, ";", "%d.%m.%Y", european),
    "quoted decimal commas": lambda rows: text(rows, number=european),
    "thousands separators": lambda rows: text(rows, number="{:,}".format),
    "tabs": lambda rows: text(rows, "\t"),
    "all quoted, with a byte-order mark": lambda rows: b"\xef\xbb\xbf" + text(rows, quoting=csv.QUOTE_ALL),
    "old Mac line ends": lambda rows: text(rows, lineterminator="\r"),
    "month first": lambda rows: text(rows, day="%m/%d/%Y"),
    "day first": lambda rows: text(rows, day="%d/%m/%Y"),
    "two-digit years": lambda rows: text(rows, day="%m/%d/%y"),
    "month names": lambda rows: text(rows, day="%d-%b-%y"),
    "long dates": lambda rows: text(rows, day="%B %d, %Y"),
    "times": lambda rows: text(rows, day="%Y-%m-%d 00:00:00"),
    "title, gaps and a footnote": lambda rows: text(
        [["Rates; my copy"], [], rows[0], [""] * 3, *rows[1:], [], ["Source: the Fed"]]
    ),
    "upper case": lambda rows: text(rows).upper(),
    "lower case": lambda rows: text(rows).lower(),
    "newest first": lambda rows: text([rows[0], *rows[:0:-1]]),
    "a row repeated": lambda rows: text([*rows, rows[-1]]),
    "empty columns": lambda rows: text([["", *row, "", ""] for row in rows]),
    "row numbers": lambda rows: text([[i or "", *row] for i, row in enumerate(rows)]),
    "remarks": lambda rows: text([[*row, "see note 2" if i else "Remarks"] for i, row in enumerate(rows)]),
    "workbook": workbook,
}


def contents(data, own=None, name="file.csv"):
    [release] = read_file(name, data, own)
    return {
        key: value.to_dict() if isinstance(value, pd.DataFrame) else np.asarray(value).tolist()
        for key, value in vars(release).items()
    }


@pytest.mark.parametrize("form", RESAVED)
@pytest.mark.parametrize("sample", SAMPLES)
def test_a_resaved_file_reads_the_same(sample, form):
    own = OWN if sample in ("own", "long") else None
    assert contents(RESAVED[form](SAMPLES[sample]), own) == contents(text(SAMPLES[sample]), own)


@pytest.mark.parametrize(
    ("sample", "source", "maturities", "first_row"),
    [
        ("fred", "treasury", [3, 120], [4.01, 4.0]),
        ("treasury", "treasury", [1, 1.5, 3], [4.0, 4.01, 4.02]),
        ("kernel_ridge", "kernel_ridge", [1, 2, 360], [4.0, 4.01, 4.02]),
        ("liu_wu", "liu_wu", [1, 2, 3], [4.0, 4.01, 4.02]),
        ("gsw", "gsw", [12, 120], [4.0, 4.01]),
        ("h15", "treasury", [3, 120], [4.0, 4.01]),
        ("long", "desk", [3, 24], [6.375, 5.375]),
        ("own", "desk", [3, 36, 120], [4.0, 4.01, 4.02]),
    ],
)
def test_tenors_and_units(sample, source, maturities, first_row):
    found = contents(text(SAMPLES[sample]), OWN if sample in ("own", "long") else None)
    assert (found["source"], found["maturity_months"][:3]) == (source, maturities)
    assert found["yield_pct"][0][:3] == pytest.approx(first_row)


@pytest.mark.parametrize("sample", ["fred", "treasury", "h15", "gsw", "fred_md"])
def test_columns_are_found_by_name_in_any_order(sample):
    assert contents(text([row[::-1] for row in SAMPLES[sample]])) == contents(text(SAMPLES[sample]))


def test_a_vintage_is_the_month_after_its_last_row():
    [vintage] = read_file("current.csv", text(SAMPLES["fred_md"]))
    assert (vintage.label, vintage.codes) == ("1959-05", {"RPI": 5, "CLAIMSx": 5, "S&P div yield": 2})


def test_percent_signs_overrule_decimal_units():
    found = contents(b"d,1Y,2Y\n2024-01-31,4.5%,0.046\n", OwnCurve("desk", "par", "decimal"))
    assert found["yield_pct"][0] == pytest.approx([4.5, 4.6])


def test_month_starts_need_vouching_for():
    data = b"d,1Y,2Y\n2024-01-01,4.5,4.6\n2024-02-01,4.5,4.6\n"
    assert contents(data, OwnCurve("desk", "par", "percent", True))["dates"] == [date(2024, 1, 31), date(2024, 2, 29)]
    with pytest.raises(CurvehouseError, match=r"monthly averages.*--month-end"):
        contents(data, OWN)


def test_real_time_gdp():
    [gdp] = read_file("r.csv", b"DATE,ROUTPUT99M12,ROUTPUT00M1\n1999:Q3,10,11\n1999:Q4,#N/A,12\n")
    rows = [
        (f"{vintage:%Y-%m}", f"{quarter:%Y-%m}", value)
        for vintage, quarter, value in gdp.values.itertuples(index=False)
    ]
    assert rows == [("1999-12", "1999-07", 10), ("2000-01", "1999-07", 11), ("2000-01", "1999-10", 12)]


@pytest.mark.parametrize(
    ("data", "own", "message"),
    [
        ("", None, "empty"),
        ("<!DOCTYPE html><html>", None, "web page"),
        ("a,b\n1,2", None, "--source NAME"),
        ("Date,3M,10Y\n2024-01-31,4,5", None, "--source NAME"),
        ("DATE,DGS10", None, "no rows"),
        ("DATE,DGS10\n2024-01-30,4.1\n2024-01-3", None, "line 3: .*cut off"),
        ("DATE,DGS10\n2024-01-30,4.1\n2024-01-31,4.x", None, "line 3, column 'DGS10': '4.x' is not a number"),
        ("DATE,DGS10\n2024-01-30,inf", None, "infinite"),
        ("DATE,DGS10\n2024-01-30,4_1", None, "not a number"),
        ("DATE,DGS10\n2024-02-30,4.1", None, "line 2: '2024-02-30' is not a date"),
        ("DATE,DGS10\n2224-01-30,4.1", None, "future"),
        ("DATE,DGS10\n2024-01-30,4.1\n2024-01-30,4.2", None, "line 3: .*also on line 2"),
        ("DATE,DGS10\n2024-01-01,4.1\n2024-02-01,4.2", None, "averages"),
        ("DATE,DGS10\n2024-01-30,0.0411\n2024-01-31,0.0399", None, "decimals"),
        ("DATE,DGS10\n2024-01-30,411", None, "411%"),
        ("DATE,DGS10,dgs10\n2024-01-30,4,2", None, "column 'DGS10': .*two columns"),
        ("DATE,USREC\n2024-01-01,2", None, "0 or 1"),
        ("DATE;DGS10\n2024-01-30;4,125", None, "decimals or thousands"),
        ("DATE;DGS10\n2024-01-30;4,12\n2024-01-31;4.12", None, "mixes decimal points"),
        ("d,1Y,2Y,5Y\n2024-01-31,2.41,0.0246,2.5", OWN, "column '2Y': .*mixed"),
        ("d,1Y,2Y\n2024-01-31,2.41,0.0246", OWN, "mixed"),
        ("d,1Y,2Y\n2023-12-29,2.4,2.5\n2024-01-31,0.0241,0.0246", OWN, "line 3.*mixed"),
        ("d,1Y,2Y\n2024-01-31,4.1,4.2", OwnCurve("desk", "par", "decimal"), "read as decimal"),
        ("d,3,120\n2024-01-31,4.1,4.2", OWN, "months cannot be told from years"),
        ("d,12M,1Y\n2024-01-31,4.1,4.2", OWN, "each tenor must appear once"),
        ("d,1Y,2Y\n01/02/2024,4.1,4.2\n03/02/2024,4.1,4.2", OWN, "day first or month first"),
        ("d,1Y,2Y\n2024-01-31,4.1,4.15,4.2", OWN, "more cells than the header"),
        ("sasdate,RPI\n1/1/1959,1\n2/1/1959,2", None, "'Transform:' row"),
        ("sasdate,RPI\nTransform:,5\n2024-01-01,0.004\n2024-02-01,-0.002", None, "such as RPI.*transformed"),
        ("sasdate,RPI\nTransform:,9\n1/1/1959,1", None, "code must be 1 to 7"),
        ("sasdate,RPI\nTransform:,5\n1959-01-01,1\n1959-03-01,2", None, "1959-02 is missing"),
        ("sasdate,RPI\nTransform:,5\n1959-01-01,1", None, "the name says vintage 2024-03.*1959-02"),
        ("DATE," + "x," * 3000, None, "limits are 2,000 columns"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_place_and_cause(data, own, message):
    with pytest.raises(CurvehouseError, match=f"^2024-03.csv.*{message}"):
        read_file("2024-03.csv", data.encode(), own)


def test_a_download_cut_at_any_byte_is_refused_or_holds_only_true_values():
    days = pd.bdate_range("2024-01-01", periods=30)
    whole = "DATE,DGS10\n" + "".join(f"{day:%Y-%m-%d},{14 + i / 20:.2f}\n" for i, day in enumerate(days))
    true, outcomes = contents(whole.encode())["yield_pct"], set()
    for end in range(len(whole) - 40, len(whole)):
        try:
            read = [row for row in contents(whole[:end].encode())["yield_pct"] if np.isfinite(row[0])]
        except CurvehouseError as error:
            outcomes.add("cut off" in str(error))
        else:
            outcomes.add(read == true[: len(read)] and "read")
    assert outcomes == {"read", True}


@pytest.mark.parametrize("row", ["0.01,0.02,0.11", "-0.71,-0.0123,0.45", "0.005,0.9,1.6"])
def test_rates_near_zero_are_not_taken_for_decimals(row):
    found = contents(f"d,1M,1Y,10Y\n2024-01-31,{row}".encode(), OWN)
    assert found["yield_pct"] == [list(map(float, row.split(",")))]


def zipped(**members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


def test_folders_and_zips_yield_their_tables(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped(**{"in/b.CSV": "b", "notes.pdf": "", "__MACOSX/in/._b.csv": ""}))
    for name in ("c.csv", "README.md", "~$c.xlsx"):
        (tmp_path / name).write_text("c")
    assert [(name[len(str(tmp_path)) :], data) for name, data in find_files([tmp_path])] == [
        ("/a.zip/in/b.CSV", b"b"),
        ("/c.csv", b"c"),
    ]


def test_limits_are_checked_before_unpacking(monkeypatch, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(sheet.MAX_FILE_BYTES + 1)
    with pytest.raises(CurvehouseError, match="past the limit of 200 MB"):
        list(find_files([tmp_path]))
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 1_000_000)
    with pytest.raises(CurvehouseError, match="past the limit of 1 MB"):
        next(unpack("a.zip", zipped(**{"a.csv": "0" * 600_000, "b.csv": "0" * 600_000})))
    with pytest.raises(CurvehouseError, match="damaged"):
        next(unpack("a.zip", zipped(**{"a.csv": "0"})[:-30]))


PIECES = st.sampled_from(
    [b"", b",", b";", b"\n", b'"', b"-", b".", b"e9", b"0", b"%", b"\xff", b"\xc2\xb2", b"nan", b"/"]
)


@settings(max_examples=500)
@given(st.sampled_from(list(SAMPLES)), st.lists(st.tuples(st.floats(0, 1), st.integers(0, 30), PIECES), max_size=4))
def test_a_damaged_file_is_read_or_refused_and_never_crashes(sample, edits):
    data = text(SAMPLES[sample])
    for place, length, piece in edits:
        at = int(place * len(data))
        data = data[:at] + piece + data[at + length :]
    try:
        outcome = read_file("f.csv", data, OWN if sample in ("own", "long") else None)
    except CurvehouseError as error:
        outcome = re.match(r"f\.csv[:,]", str(error))
    assert outcome


class TestAsUsersHaveThem:
    @pytest.fixture
    def read(self, real_data):
        return lambda path: read_file(path, (real_data / path).read_bytes())[0]

    @pytest.mark.parametrize(
        ("theirs", "published", "tolerance"),
        [
            ("DGS10_before_2024-12.csv", "fred/DGS10.csv", 0),
            (
                "kernel_ridge_newer_layout_made.csv",
                "kernel_ridge/yield_panel_monthly_frequency_monthly_maturity.csv",
                0,
            ),
            ("LW_monthly.xlsx", "liu_wu/LW_monthly.csv", 1e-4),
            ("feds200628_excerpt.csv", "../as_users_have_them/feds200628_month_ends_made.csv", 1e-3),
        ],
    )
    def test_curves_match_their_siblings(self, read, theirs, published, tolerance):
        ours, sibling = read(f"as_users_have_them/{theirs}"), read(f"published/{published}")
        _, rows, others = np.intersect1d(ours.dates, sibling.dates, return_indices=True)
        assert ours.source == sibling.source
        assert np.nanmedian(np.abs(ours.yield_pct[rows] - sibling.yield_pct[others])) <= tolerance

    def test_vintages(self, read):
        assert read("as_users_have_them/2018-01.csv").label == "2018-01"
        assert read("as_users_have_them/2026-03_rows_newest_first.csv").values.equals(
            read("published/fred_md/2026-03-MD.csv").values
        )
        assert read("as_users_have_them/routputMvQd.xlsx").values["vintage_month"].nunique() == 725

    def test_a_vintage_whose_blanks_became_zeros_is_refused(self, real_data):
        filled = pd.read_csv(real_data / "published/fred_md/2026-03-MD.csv").fillna(0).to_csv(index=False)
        with pytest.raises(CurvehouseError, match="blanks were filled"):
            read_file("2026-03.csv", filled.encode())

    @pytest.mark.parametrize(
        ("name", "cause"),
        [
            ("2026-06_header_one_short_made.csv", "more cells than the header"),
            ("2019-09_no_transform_row.csv", "'Transform:' row"),
            ("r_export_already_transformed.csv", "'Transform:' row"),
        ],
    )
    def test_refusals(self, read, name, cause):
        with pytest.raises(CurvehouseError, match=cause):
            read(f"as_users_have_them/{name}")
