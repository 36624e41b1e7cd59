"""Which cells of an .xlsx sheet are shown as percentages. calamine gives their values, but not their formats."""

import io
import re
import zipfile
from xml.etree import ElementTree

_BUILT_IN_PERCENT_FORMATS = {"9", "10"}
# A percent sign that is quoted or escaped is only printed, and does not multiply by 100.
_LITERAL = re.compile(r'"[^"]*"|[\\_*].')


def _percent_styles(book: zipfile.ZipFile) -> set[str]:
    if "xl/styles.xml" not in book.namelist():
        return set()
    styles = ElementTree.fromstring(book.read("xl/styles.xml"))
    formats = _BUILT_IN_PERCENT_FORMATS | {
        custom.get("numFmtId")
        for custom in styles.iterfind("{*}numFmts/{*}numFmt")
        if "%" in _LITERAL.sub("", custom.get("formatCode", ""))
    }
    return {str(i) for i, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")) if style.get("numFmtId") in formats}


def _sheet_xml(book: zipfile.ZipFile, title: str) -> bytes:
    sheets = ElementTree.fromstring(book.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
    attributes = next(sheet.attrib for sheet in sheets if sheet.get("name") == title)
    link_id = next(value for key, value in attributes.items() if key.endswith("}id"))
    links = ElementTree.fromstring(book.read("xl/_rels/workbook.xml.rels"))
    target = next(link.attrib["Target"] for link in links if link.get("Id") == link_id)
    return book.read(target[1:] if target.startswith("/") else f"xl/{target}")


def _column_number(reference: str) -> int:
    number = 0
    for letter in reference.rstrip("0123456789").upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


def percent_cells(data: bytes, title: str) -> set[tuple[int, int]]:
    """Each such cell's row and column, counted from zero."""
    book, cells = zipfile.ZipFile(io.BytesIO(data)), set[tuple[int, int]]()
    if not (styles := _percent_styles(book)):
        return cells
    row = 0
    for _, element in ElementTree.iterparse(io.BytesIO(_sheet_xml(book, title))):
        if element.tag.endswith("}row"):
            # A row or cell without a reference follows the one before it.
            row, column = int(element.get("r", row + 1)), 0
            for cell in element:
                column = _column_number(cell.get("r", "")) or column + 1
                if cell.get("s", "0") in styles:
                    cells.add((row - 1, column - 1))
            element.clear()
    return cells
