"""A grid of text cells, and the table inside that grid."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace

from curvehouse.errors import CurvehouseError

MAX_FILE_BYTES = 200_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 20_000_000
DATE_LABEL = re.compile(r"(observation[_ ]?|sas)?date|time[_ ]period", re.IGNORECASE)
HEADER_ROWS = 40
_HEADING_ROWS = 10
_MAX_LISTED = 5


def refuse(name: str, cause: str, line: int | None = None, column: str | None = None) -> CurvehouseError:
    place = "".join([f", line {line}" if line else "", f", column {column!r}" if column else ""])
    return CurvehouseError(f"{name}{place}: {cause}")


def listed(names: Iterable[object]) -> str:
    """The first few names, and a count of the rest."""
    texts = [str(name) for name in names]
    rest = f" and {len(texts) - _MAX_LISTED:,} more" if len(texts) > _MAX_LISTED else ""
    return ", ".join(texts[:_MAX_LISTED]) + rest


def check_size(name: str, n_columns: int, n_cells: int) -> None:
    if n_columns > MAX_COLUMNS or n_cells > MAX_CELLS:
        limits = f"{MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells"
        raise refuse(name, f"{n_columns:,} columns and {n_cells:,} cells; the limits are {limits}. Split the file.")


@dataclass(frozen=True)
class Table:
    """Rows of equal width under a header. The first column holds dates."""

    place: str
    header: list[str]
    rows: list[list[str]]
    lines: list[int]
    notes: list[str]

    def refuse(self, cause: str, row: int | None = None, column: int | None = None) -> CurvehouseError:
        line = None if row is None else self.lines[row]
        return refuse(self.place, cause, line, None if column is None else self.header[column])

    def note(self, text: str) -> None:
        """Tell the user something about a file that loads all the same."""
        self.notes.append(f"{self.place}: {text}")

    def note_skipped(self, read_columns: Collection[int], reason: str) -> None:
        if skipped := [repr(label) for i, label in enumerate(self.header) if i > 0 and i not in read_columns]:
            self.note(f"skipped {listed(skipped)}: {reason}.")

    def part(self, rows: slice) -> "Table":
        return replace(self, rows=self.rows[rows], lines=self.lines[rows])

    def only(self, rows: Collection[int]) -> "Table":
        return replace(self, rows=[self.rows[row] for row in rows], lines=[self.lines[row] for row in rows])


@dataclass(frozen=True)
class Sheet:
    """The rows that are not empty, and their line numbers. A reader is offered each sheet of a workbook in turn."""

    file_name: str
    title: str
    """The sheet's name in its workbook. A text file's is empty."""
    place: str
    """How a message names this sheet."""
    rows: list[list[str]]
    lines: list[int]
    notes: list[str]
    taken: set[str] = field(default_factory=set)
    """The columns that a dataset has read, in lower case, so that no other reader calls them skipped."""

    def has_heading(self, pattern: str) -> bool:
        """Whether a cell near the top, trimmed and in lower case, matches."""
        cells = (" ".join(cell.casefold().split()) for row in self.rows[:_HEADING_ROWS] for cell in row[:3])
        return any(re.fullmatch(pattern, cell) for cell in cells)

    def table(self, is_header: Callable[[list[str]], bool], *, keeps_text: bool = False) -> Table | None:
        """The table under the first row that ``is_header``, which sees cells trimmed and in lower case.

        Columns without numbers are taken for remarks and dropped, unless ``keeps_text``.
        """
        for position, row in enumerate(self.rows[:HEADER_ROWS]):
            if is_header([cell.strip().casefold() for cell in row]):
                return self._table_at(position, keeps_text)
        return None

    def _table_at(self, position: int, keeps_text: bool) -> Table:
        header = [cell.strip() for cell in self.rows[position]]
        rows, lines = self.rows[position + 1 :], self.lines[position + 1 :]
        while rows and _is_footnote(rows[-1]):
            rows, lines = rows[:-1], lines[:-1]
        if not rows:
            raise refuse(self.place, "there are no rows under the header. Download the file again.")
        while not header[-1]:
            header.pop()
        width = len(header)
        for row, line in zip(rows, lines, strict=True):
            if len(row) < width:
                cause = f"the row has {len(row)} cells under {width} column names; the file looks cut off."
                raise refuse(self.place, f"{cause} Download it again.", line)
            if "".join(row[width:]).strip():
                cause = f"the row has more cells than the header's {width} names, so columns would be mislabelled."
                raise refuse(self.place, f"{cause} Repair the header or get a corrected file.", line)
        # Spreadsheets leave empty columns, and R and pandas put row numbers first.
        kept = [i for i in range(width) if header[i] or any(row[i].strip() for row in rows)]
        if not header[kept[0]] and [row[kept[0]] for row in rows[:2]] in (["0", "1"], ["1", "2"]):
            kept = kept[1:]
        kept.sort(key=lambda i: not DATE_LABEL.fullmatch(header[i]))
        kept[1:] = [i for i in kept[1:] if keeps_text or not _is_remarks(header[i], (row[i] for row in rows))]
        rows = [row[:width] for row in rows] if kept == list(range(width)) else [[r[i] for i in kept] for r in rows]
        return Table(self.place, [header[i] for i in kept], rows, lines, self.notes)


def _is_remarks(label: str, cells: Iterable[str]) -> bool:
    return not re.search(r"\d", label) and not any(re.match(r"\W*\d", cell) for cell in cells)


def _is_footnote(row: list[str]) -> bool:
    filled = [cell.strip() for cell in row if cell.strip()]
    return not filled[0][0].isdigit() and len(filled) == 1 and len(filled[0].split()) > 1
