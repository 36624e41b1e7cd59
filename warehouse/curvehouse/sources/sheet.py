"""A file as a grid of text cells, however it was saved, and the table inside that grid."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from python_calamine import CalamineError, CalamineWorkbook

from curvehouse.errors import CurvehouseError

MAX_FILE_BYTES = 200_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 20_000_000
DATE_LABEL = re.compile(r"(observation[_ ]?|sas)?date", re.IGNORECASE)
_HEADER_ROWS = 40
_DELIMITERS = ",;\t|"
_NUMBER = re.compile(r"-?\d+[.,]?(?P<decimals>\d*)")
_MIN_NUMBERS_ABOVE = 20


def refuse(name: str, cause: str, line: int | None = None, column: str | None = None) -> CurvehouseError:
    place = "".join([f", line {line}" if line else "", f", column {column!r}" if column else ""])
    return CurvehouseError(f"{name}{place}: {cause}")


@dataclass(frozen=True)
class Table:
    """Rows of equal width under a header. The first column holds dates."""

    name: str
    header: list[str]
    rows: list[list[str]]
    lines: list[int]

    def refuse(self, cause: str, row: int | None = None, column: int | None = None) -> CurvehouseError:
        line = None if row is None else self.lines[row]
        return refuse(self.name, cause, line, None if column is None else self.header[column])

    def part(self, rows: slice) -> "Table":
        return Table(self.name, self.header, self.rows[rows], self.lines[rows])


@dataclass(frozen=True)
class Sheet:
    """The rows that are not empty, and their line numbers."""

    name: str
    rows: list[list[str]]
    lines: list[int]

    def table(self, is_header: Callable[[list[str]], bool]) -> Table | None:
        """The table under the first row that ``is_header``, which sees cells trimmed and in lower case."""
        for position, row in enumerate(self.rows[:_HEADER_ROWS]):
            if is_header([cell.strip().casefold() for cell in row]):
                return self._table_at(position)
        return None

    def _table_at(self, position: int) -> Table:
        header = [cell.strip() for cell in self.rows[position]]
        rows, lines = self.rows[position + 1 :], self.lines[position + 1 :]
        while rows and _is_footnote(rows[-1]):
            rows, lines = rows[:-1], lines[:-1]
        if not rows:
            raise refuse(self.name, "there are no rows under the header. Download the file again.")
        while not header[-1]:
            header.pop()
        width = len(header)
        for row, line in zip(rows, lines, strict=True):
            if len(row) < width:
                cause = f"the row has {len(row)} cells under {width} column names; the file looks cut off."
                raise refuse(self.name, f"{cause} Download it again.", line)
            if "".join(row[width:]).strip():
                cause = f"the row has more cells than the header's {width} names, so columns would be mislabelled."
                raise refuse(self.name, f"{cause} Repair the header or get a corrected file.", line)
        # Spreadsheets leave empty columns, and R and pandas put row numbers first.
        kept = [i for i in range(width) if header[i] or any(row[i].strip() for row in rows)]
        if not header[kept[0]] and [row[kept[0]] for row in rows[:2]] in (["0", "1"], ["1", "2"]):
            kept = kept[1:]
        kept.sort(key=lambda i: not DATE_LABEL.fullmatch(header[i]))
        kept[1:] = [i for i in kept[1:] if not _is_remarks(header[i], (row[i] for row in rows))]
        rows = [row[:width] for row in rows] if kept == list(range(width)) else [[r[i] for i in kept] for r in rows]
        return Table(self.name, [header[i] for i in kept], rows, lines)


def _is_remarks(label: str, cells: Iterable[str]) -> bool:
    return not re.search(r"\d", label) and not any(re.match(r"\W*\d", cell) for cell in cells)


def _is_footnote(row: list[str]) -> bool:
    filled = [cell.strip() for cell in row if cell.strip()]
    return not filled[0][0].isdigit() and len(filled) == 1 and len(filled[0].split()) > 1


def is_workbook(data: bytes) -> bool:
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return data.startswith(b"\xd0\xcf\x11\xe0")
    return "xl/workbook.xml" in zipfile.ZipFile(io.BytesIO(data)).namelist()


def _check_size(name: str, n_rows: int, n_columns: int) -> None:
    if n_columns > MAX_COLUMNS or n_rows * n_columns > MAX_CELLS:
        limits = f"{MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells"
        raise refuse(name, f"{n_rows:,} rows of {n_columns:,} columns; the limits are {limits}. Split the file.")


def _workbook_rows(name: str, data: bytes) -> list[list[str]]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = (book.get_sheet_by_name(title, load_merged_cells=False) for title in book.sheet_names)
        sheet = max(sheets, key=lambda sheet: sheet.height * sheet.width)
    except CalamineError as error:
        raise refuse(name, f"the workbook cannot be read ({error}). Save it again.") from error
    _check_size(name, sheet.total_height + 1, sheet.total_width + 1)
    return [[str(cell).removesuffix(".0") for cell in row] for row in sheet.to_python(skip_empty_area=False)]


def _check_last_number(name: str, rows: list[list[str]]) -> None:
    """A download that stops inside its last number leaves it with fewer decimals than any above it."""
    column = [_NUMBER.fullmatch(row[-1]) for row in rows if len(row) == len(rows[-1]) > 1]
    if column and column[-1]:
        *above, last = (len(number["decimals"]) for number in column if number)
        if len(above) >= _MIN_NUMBERS_ABOVE and last < min(above):
            cause = f"the file stops at {rows[-1][-1]!r}, a shorter number than any above it, and looks cut off."
            raise refuse(name, f"{cause} Download it again or, if it is whole, end it with a line break.", len(rows))


def _text_rows(name: str, data: bytes) -> list[list[str]]:
    text = data.decode("utf-8-sig", errors="replace")
    if "\0" in text[:4096]:
        raise refuse(name, "this is not UTF-8 text. Save it as CSV UTF-8 or as a workbook.")
    if text.lstrip().startswith("<"):
        raise refuse(name, "this is a web page, probably an error page, and not data. Download the file again.")
    lines = ["" if line.startswith("```") else line for line in text.splitlines()]
    sample = [line for line in lines[-200:] if line.strip()][-20:]
    # A decimal comma is as common as the separator beside it, so any other separator outranks the comma.
    found = [d for d in _DELIMITERS[1:] if 2 * sum(d in line for line in sample) > len(sample)]
    delimiter = found[0] if found else ","
    _check_size(name, len(lines), 1 + max((line.count(delimiter) for line in lines), default=0))
    try:
        rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise refuse(name, f"this is not a table ({error}). Check its quotation marks.") from error
    if not text.endswith(("\n", "\r")):
        _check_last_number(name, rows)
    return rows


def read_sheet(name: str, data: bytes) -> Sheet:
    rows = _workbook_rows(name, data) if is_workbook(data) else _text_rows(name, data)
    lines = [number for number, row in enumerate(rows, 1) if any(map(str.strip, row))]
    if not lines:
        raise refuse(name, "the file is empty. Download it again.")
    return Sheet(name, [rows[number - 1] for number in lines], lines)
