"""Bytes to sheets of text cells: one for a text file, and one for each sheet of a workbook."""

import csv
import io
import re
import zipfile
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineWorkbook

from curvehouse.sources.percent_cells import percent_cells
from curvehouse.sources.sheet import Sheet, check_size, refuse

_DELIMITERS = ",;\t|"
_NUMBER = re.compile(r"-?\d+[.,]?(?P<decimals>\d*)")
_MIN_NUMBERS_ABOVE = 20
_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"

Rows = list[list[str]]


def _is_xlsx(data: bytes) -> bool:
    is_zip = data.startswith(b"PK") and zipfile.is_zipfile(io.BytesIO(data))
    return is_zip and "xl/workbook.xml" in zipfile.ZipFile(io.BytesIO(data)).namelist()


def is_workbook(data: bytes) -> bool:
    return data.startswith(_XLS_SIGNATURE) or _is_xlsx(data)


def _workbook_rows(name: str, data: bytes) -> dict[str, Rows]:
    """Each sheet's rows, by title. A cell that is shown as 2.41% reads so, as it would in a CSV file."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets, n_cells = {}, 0
    for title in book.sheet_names:
        sheet = book.get_sheet_by_name(title, load_merged_cells=False)
        n_cells += (sheet.total_height + 1) * (sheet.total_width + 1)
        check_size(name, sheet.total_width + 1, n_cells)
        percents = percent_cells(data, title) if _is_xlsx(data) else set()
        sheets[title] = [
            [
                f"{cell * 100:.15g}%"
                if isinstance(cell, int | float) and (row, column) in percents
                else str(cell).removesuffix(".0")
                for column, cell in enumerate(cells)
            ]
            for row, cells in enumerate(sheet.to_python(skip_empty_area=False))
        ]
    return sheets


def _check_last_number(name: str, rows: Rows) -> None:
    """A download that stops inside its last number leaves it with fewer decimals than any above it."""
    column = [_NUMBER.fullmatch(row[-1]) for row in rows if len(row) == len(rows[-1]) > 1]
    if column and column[-1]:
        *above, last = (len(number["decimals"]) for number in column if number)
        if len(above) >= _MIN_NUMBERS_ABOVE and last < min(above):
            cause = f"the file stops at {rows[-1][-1]!r}, a shorter number than any above it, and looks cut off."
            raise refuse(name, f"{cause} Download it again or, if it is whole, end it with a line break.", len(rows))


def _text_rows(name: str, data: bytes) -> Rows:
    text = data.decode("utf-8-sig", errors="replace")
    if "\0" in text[:4096]:
        raise refuse(name, "this is not UTF-8 text. Save it as CSV UTF-8 or as a workbook.")
    if text.lstrip().startswith("<?xml") and "<html" not in text[:4096].casefold():
        raise refuse(name, "this is XML, which is not read. Download the CSV file instead, or save it as CSV.")
    if text.lstrip().startswith("<"):
        raise refuse(name, "this is a web page, probably an error page, and not data. Download the file again.")
    lines = ["" if line.startswith("```") else line for line in text.splitlines()]
    sample = [line for line in lines[-200:] if line.strip()][-20:]
    # A decimal comma is as common as the separator beside it, so any other separator outranks the comma.
    found = [d for d in _DELIMITERS[1:] if 2 * sum(d in line for line in sample) > len(sample)]
    delimiter = found[0] if found else ","
    n_columns = 1 + max((line.count(delimiter) for line in lines), default=0)
    check_size(name, n_columns, n_columns * len(lines))
    try:
        rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise refuse(name, f"this is not a table ({error}). Check its quotation marks.") from error
    if not text.endswith(("\n", "\r")):
        _check_last_number(name, rows)
    return rows


def read_sheets(name: str, data: bytes, notes: list[str]) -> list[Sheet]:
    """The sheets that are not empty. What their readers have to tell the user goes into ``notes``."""
    try:
        grids = _workbook_rows(name, data) if is_workbook(data) else {"": _text_rows(name, data)}
    except (CalamineError, ParseError, zipfile.BadZipFile) as error:
        raise refuse(name, f"the workbook cannot be read ({error}). Save it again.") from error
    sheets = []
    for title, rows in grids.items():
        if lines := [number for number, row in enumerate(rows, 1) if any(map(str.strip, row))]:
            place = f"{name}, sheet {title!r}" if len(grids) > 1 else name
            sheets.append(Sheet(name, title, place, [rows[number - 1] for number in lines], lines, notes))
    if not sheets:
        raise refuse(name, "the file is empty. Download it again.")
    return sheets
