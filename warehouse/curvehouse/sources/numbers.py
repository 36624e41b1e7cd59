"""Cells to numbers. One spelling holds for a whole file, and an ambiguous file is refused."""

import re
from collections.abc import Sequence

import numpy as np

from curvehouse.sources.releases import Floats
from curvehouse.sources.sheet import Table

_MISSING = {"", ".", "-", "na", "n/a", "#n/a", "nd", "nc", "nan", "null", "none"}
_USUAL_BLANKS = dict.fromkeys(("", ".", "NA"), "nan")
_POINT = re.compile(r"[+-]?([1-9]\d{0,2}(,\d{3})+|\d*)(\.\d*)?([eE][+-]?\d+)?", re.ASCII)
_SWAP = str.maketrans(",.", ".,")
_TIDY = str.maketrans({"\N{MINUS SIGN}": "-", "\N{NO-BREAK SPACE}": "", "\N{NARROW NO-BREAK SPACE}": "", "'": ""})


def _read(text: str, has_decimal_comma: bool) -> float | None:
    text = text.translate(_SWAP) if has_decimal_comma else text
    is_number = _POINT.fullmatch(text) and re.match(r"[+-]?\.?\d", text)
    return float(text.replace(",", "")) if is_number else None


def _spelt_numbers(table: Table, columns: Sequence[int], percent_sign: float | None) -> Floats:
    readings = np.full((2, len(table.rows), len(columns)), np.nan)
    misfits: list[tuple[int, int] | None] = [None, None]
    for row, cells in enumerate(table.rows):
        for position, column in enumerate(columns):
            text, factor = cells[column].translate(_TIDY).strip(), 1.0
            # Bloomberg follows #N/A with a reason.
            if text.casefold() in _MISSING or text.casefold().startswith("#n/a "):
                continue
            if percent_sign and text.endswith("%"):
                text, factor = text[:-1].strip(), percent_sign
            if text.startswith("(") and text.endswith(")"):
                text, factor = text[1:-1], -factor
            values = _read(text, False), _read(text, True)
            if values == (None, None):
                raise table.refuse(f"{cells[column]!r} is not a number. Correct it or leave it blank.", row, column)
            for style, value in enumerate(values):
                if value is None:
                    misfits[style] = misfits[style] or (row, column)
                else:
                    readings[style, row, position] = value * factor
    if misfits[0] and misfits[1]:
        raise table.refuse("the file mixes decimal points and decimal commas. Use one.", *max(misfits[0], misfits[1]))
    if not any(misfits) and any("," in cells[column] for cells in table.rows for column in columns):
        row, position = np.argwhere(np.abs(readings[0] - readings[1]) > 0)[0]
        cause = f"the comma in {table.rows[row][columns[position]]!r} could mark decimals or thousands."
        raise table.refuse(f"{cause} Save the numbers with decimal points.", row, columns[position])
    return np.array(readings[1 if misfits[0] else 0])


def read_numbers(table: Table, columns: Sequence[int], *, percent_sign: float | None = None) -> Floats:
    """The values (rows, columns), NaN where missing. A cell ending in % is multiplied by ``percent_sign``."""
    try:
        if any("_" in "".join(row) for row in table.rows):
            raise ValueError("float() would read 4_1 as 41")
        cells = [row[column] for row in table.rows for column in columns]
        values = np.fromiter(map(float, map(_USUAL_BLANKS.get, cells, cells)), float)
        values = values.reshape(len(table.rows), len(columns))
    except ValueError:
        values = _spelt_numbers(table, columns, percent_sign)
    if np.isinf(values).any():
        row, position = np.argwhere(np.isinf(values))[0]
        raise table.refuse("the value is infinite. Correct it or leave it blank.", row, columns[position])
    return values
