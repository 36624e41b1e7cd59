"""The date column. One spelling holds for a whole file, and an ambiguous file is refused."""

import re
from datetime import date
from functools import lru_cache
from typing import Literal

import numpy as np

from curvehouse.sources.releases import Days, Floats
from curvehouse.sources.sheet import Table

Spacing = Literal["days", "month_starts", "any"]

_NAMES = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
_MONTHS = {name[:size]: number for number, name in enumerate(_NAMES, 1) for size in (3, 4, 9)}
_TIME = re.compile(r"[ t]\d{1,2}:\d\d(:\d\d(\.\d+)?)?( ?[ap]m)?(z|[+-]\d\d:?\d\d)?$")
# The order of the parts. A spelling without a day stands for the whole month.
_ORDERS = ("ymd", "mdy", "dmy", "ym", "my")


def _parts(cell: str) -> list[str]:
    text = _TIME.sub("", cell.strip().casefold()).removesuffix(".0")
    if re.fullmatch(r"\d{5}", text, re.ASCII):  # a spreadsheet's day count
        text = str(np.datetime64("1899-12-30") + int(text))
    if re.fullmatch(r"\d{6}|\d{8}", text, re.ASCII):
        return [part for part in (text[:4], text[4:6], text[6:]) if part]
    return re.findall(r"[0-9]+|[a-z]{2,}", text)


@lru_cache(maxsize=200_000)
def _reading(cell: str, order: str, today: date) -> date | None:
    parts = _parts(cell)
    if len(parts) != len(order):
        return None
    named = dict(zip(order, parts, strict=True))
    year, month, day = named["y"], named["m"], named.get("d", "1")
    if len(year) not in (2, 4) or len(month) > 9 or len(day) > 2 or (order[0] == "y" and len(year) == 2):
        return None
    try:
        read = date(int(year) + (2000 if len(year) == 2 else 0), _MONTHS.get(month) or int(month), int(day))
        # No file here spans a century or holds the future, which settles a two-digit year.
        return read.replace(year=read.year - 100) if len(year) == 2 and read > today else read
    except ValueError:
        return None


def looks_like_date(cell: str) -> bool:
    return any(_reading(cell, order, date.today()) for order in _ORDERS)


def month_ends(dates: Days) -> Days:
    return (dates.astype("datetime64[M]") + 1).astype("datetime64[D]") - 1


def are_month_starts(dates: Days) -> bool:
    return bool((dates.astype("datetime64[M]") == dates).all())


def _is_spaced(dates: Days, spacing: Spacing) -> bool:
    if spacing == "month_starts":
        return are_month_starts(dates)
    return spacing == "days" and bool((np.diff(np.sort(dates)).astype(int) <= 5).all())


def read_dates(table: Table, spacing: Spacing) -> Days:
    """The first column's dates. ``spacing`` tells day from month where the digits alone do not.

    A month without a day becomes its first day in a file of month starts, and otherwise its last.
    """
    today, cells = date.today(), [row[0] for row in table.rows]
    readings: list[Days] = []
    furthest = 0
    for order in _ORDERS:
        read: list[int] = []
        for cell in cells:
            if (day := _reading(cell, order, today)) is None:
                break
            read.append(day.toordinal())
        furthest = max(furthest, len(read))
        if len(read) == len(cells):
            dates = np.datetime64("0000-12-31") + np.array(read)
            dates = dates if "d" in order or spacing == "month_starts" else month_ends(dates)
            if not any((dates == other).all() for other in readings):
                readings.append(dates)
    if not readings:
        cause = f"{cells[furthest]!r} is not a date, or is not spelt like the dates above it. Use YYYY-MM-DD."
        raise table.refuse(cause, furthest)
    likely = readings if len(readings) == 1 else [dates for dates in readings if _is_spaced(dates, spacing)]
    if len(likely) != 1:
        row = int(np.argmax(readings[0] != readings[1]))
        raise table.refuse(f"{cells[row]!r} could be day first or month first. Use YYYY-MM-DD.", row)
    # A day's grace, for time zones.
    for late in np.flatnonzero((likely[0] > np.datetime64(today) + 1) | (likely[0] < np.datetime64("1800")))[:1]:
        cause = f"{cells[late]!r} reads as {likely[0][late]}, which is in the future or before 1800."
        raise table.refuse(f"{cause} Correct or remove the row.", int(late))
    return likely[0]


def in_date_order(table: Table, dates: Days, values: Floats) -> tuple[Days, Floats]:
    """Sort rows by date and drop exact repeats. One date with two sets of values is refused."""
    unique, first, owner = np.unique(dates, return_index=True, return_inverse=True)
    agrees = (values == values[first[owner]]) | (np.isnan(values) & np.isnan(values[first[owner]]))
    for row in np.flatnonzero(~agrees.all(axis=1))[:1]:
        cause = f"{dates[row]} is also on line {table.lines[first[owner[row]]]}, with other values."
        raise table.refuse(f"{cause} Remove one of them.", int(row))
    return unique, values[first]
