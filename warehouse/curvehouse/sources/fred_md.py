"""McCracken and Ng's FRED-MD: one vintage a file, with a row of transformation codes under the header."""

import re
from pathlib import PurePath

import numpy as np
import pandas as pd

from curvehouse.sources.dates import are_month_starts, in_date_order, read_dates
from curvehouse.sources.numbers import read_numbers
from curvehouse.sources.releases import Release, Vintage
from curvehouse.sources.sheet import Sheet, Table

_NAMED_MONTH = re.compile(r"(?<!\d)(\d{4})(?:-(rev)-|[-_m])(0[1-9]|1[0-2])(?![-_]?\d)", re.IGNORECASE)
_LOG_CODES = (4, 5, 6)
_MIN_IMPOSSIBLE_SERIES = 3


def named_vintage(name: str) -> tuple[str, bool] | None:
    """The vintage (YYYY-MM) that a file name claims, and whether it claims to be a correction."""
    match = _NAMED_MONTH.search(PurePath(name).name)
    return (f"{match[1]}-{match[3]}", bool(match[2])) if match else None


def publishers_spelling(name: str) -> str:
    """Undo a change of letter case, and R's replacement of punctuation by dots."""
    name = name.upper()
    if re.match(r"S[&.]P", name):
        spellings = {"500": " 500", "INDUST": ": indust", "DIVYIELD": " div yield", "PERATIO": " PE ratio"}
        return "S&P" + spellings.get(re.sub(r"\W", "", name[3:]), name[3:])
    return re.sub(r"X$", "x", name)


def _is_header(cells: list[str]) -> bool:
    return "sasdate" in cells or set(cells) >= {"rpi", "indpro", "unrate", "payems"}


def _codes(table: Table, names: list[str]) -> dict[str, int]:
    codes = read_numbers(table, range(1, len(table.header)))[0]
    for column, code in enumerate(codes, 1):
        if code not in range(1, 8):
            raise table.refuse("the transformation code must be 1 to 7. Download the file again.", 0, column)
    return dict(zip(names, map(int, codes), strict=True))


def _check_levels(table: Table, values: pd.DataFrame, codes: dict[str, int]) -> None:
    """No published vintage has a level of zero or less in a series whose logarithm is taken. One day a few might."""
    logged = [name for name, code in codes.items() if code in _LOG_CODES]
    lowest = values[logged].min()
    impossible = list(lowest.index[lowest <= 0])
    if impossible and len(impossible) >= min(_MIN_IMPOSSIBLE_SERIES, len(logged)):
        raise table.refuse(
            f"{len(impossible)} series that are always positive, such as {impossible[0]}, reach zero or less, so the "
            "file was transformed or its blanks were filled. Use the publisher's FRED-MD file unchanged."
        )


def read(sheet: Sheet) -> list[Release]:
    if (table := sheet.table(_is_header)) is None:
        return []
    labels = [row[0].strip().casefold().rstrip(":") for row in table.rows]
    if "factors" in labels:
        raise table.refuse("this is the quarterly FRED-QD. Use the monthly FRED-MD.")
    if "transform" not in labels or len(labels) == 1 or len(table.header) == 1:
        raise table.refuse(
            "the 'Transform:' row, or the data under it, is missing, so these may not be raw levels. "
            "Use the publisher's FRED-MD file unchanged."
        )
    names = [publishers_spelling(name) for name in table.header[1:]]
    for column, name in enumerate(names, 1):
        if not name or names.index(name) != column - 1:
            raise table.refuse("every column needs a name of its own. Repair the header.", column=column)
    at = labels.index("transform")
    codes = _codes(table.part(slice(at, at + 1)), names)
    del table.rows[at], table.lines[at]

    dates = read_dates(table, "month_starts")
    dates, values = in_date_order(table, dates, read_numbers(table, range(1, len(table.header))))
    months = dates.astype("datetime64[M]")
    if not are_month_starts(dates) and len(np.unique(months)) < len(months):
        raise table.refuse("a month has two rows. FRED-MD has one, dated the 1st.")
    if len(missing := np.setdiff1d(np.arange(months[0], months[-1]), months)):
        raise table.refuse(f"the row for {missing[0]} is missing. Download the file again.")
    if np.isnan(values[-1]).all():
        raise table.refuse(f"the last row, {months[-1]}, is empty, so the vintage is unclear. Download it again.")
    named = named_vintage(sheet.file_name)
    frame = pd.DataFrame(values, index=months.astype(np.int64), columns=names)
    _check_levels(table, frame, codes)
    vintage = Vintage(frame, codes, is_correction=named is not None and named[1])
    if named and named[0] != vintage.label:
        raise table.refuse(
            f"the name says vintage {named[0]}, but the rows end in {months[-1]}, which makes it {vintage.label}. "
            "If the file was cut off, download it again; otherwise rename it."
        )
    return [vintage]
