"""The date column. One spelling holds for a whole file, and an ambiguous file is refused."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import Literal

import numpy as np

from curvehouse.sources.releases import Days, Floats
from curvehouse.sources.sheet import HEADER_ROWS, Sheet, Table

Spacing = Literal["days", "month_starts", "any"]

_NAMES = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
_MONTHS = {name[:size]: number for number, name in enumerate(_NAMES, 1) for size in (3, 4, 9)}
_ISO_DAY = re.compile(r"(\d{4})-(\d\d)-(\d\d)", re.ASCII)
_TIME = re.compile(r"[ t]\d{1,2}:\d\d(:\d\d(\.\d+)?)?( ?[ap]m)?(z|[+-]\d\d:?\d\d)?$")
_PERIOD = re.compile(r"\d{2,4}\W?[qhswt]\d\d?|([qhswt]\d\d?|\d[qht])\W{0,2}\d{2,4}", re.IGNORECASE)
_LONGEST_PERIOD = len("q01, 2024")
_NUMBERED_QUARTER = re.compile(r"(?P<year>(19|20)\d\d)\W?(?P<padding>0?)[1-4]")
# The order of the parts. A spelling without a day stands for the whole month.
ORDERS = ("ymd", "mdy", "dmy", "ym", "my")


def _parts(cell: str) -> list[str]:
    if usual := _ISO_DAY.fullmatch(cell):
        return list(usual.groups())
    text = _TIME.sub("", cell.strip().casefold()).removesuffix(".0")
    if re.fullmatch(r"\d{5}", text, re.ASCII):  # a spreadsheet's day count
        text = str(np.datetime64("1899-12-30") + int(text))
    if re.fullmatch(r"\d{6}|\d{8}", text, re.ASCII):
        return [part for part in (text[:4], text[4:6], text[6:]) if part]
    # A letter is a part like any other, so that 2024Q1 is no date. The M of 2024M01 only marks the month.
    return re.findall(r"[0-9]+|[a-z]+", re.sub(r"(?<=\d{4})[ :-]?m(?=\d)|(?<=\d)z$", " ", text))


@lru_cache(maxsize=200_000)
def parse_date(cell: str, order: str, today: date) -> date | None:
    parts = _parts(cell)
    if len(parts) != len(order):
        return None
    named = dict(zip(order, parts, strict=True))
    year, month, day = named["y"], named["m"], named.get("d", "1")
    if len(year) not in (2, 4) or len(month) > 9 or len(day) > 2:
        return None
    try:
        read = date(int(year) + (2000 if len(year) == 2 else 0), _MONTHS.get(month) or int(month), int(day))
        # No file here spans a century or holds the future, which settles a two-digit year.
        return read.replace(year=read.year - 100) if len(year) == 2 and read > today else read
    except ValueError:
        return None


def looks_like_date(cell: str) -> bool:
    return any(parse_date(cell, order, date.today()) for order in ORDERS)


def dated_table(sheet: Sheet, is_header: Callable[[list[str]], bool]) -> Table | None:
    """Like ``Sheet.table``, where rows that describe the series may lie between the header and the first date."""
    for top, header in enumerate(sheet.rows[:HEADER_ROWS]):
        if is_header([cell.strip().casefold() for cell in header]):
            column = 0 if any(row[0].strip() for row in sheet.rows[top:]) else 1
            starts = (cell.strip() for row in sheet.rows[top + 1 :] for cell in row[column : column + 1] or [""])
            n_between = next((n for n, cell in enumerate(starts) if cell[:1].isdigit() or looks_like_date(cell)), None)
            first = len(sheet.rows) if n_between is None else top + 1 + n_between
            rest = replace(sheet, rows=[header, *sheet.rows[first:]], lines=[sheet.lines[top], *sheet.lines[first:]])
            return rest.table(is_header)
    return None


def month_ends(dates: Days) -> Days:
    return (dates.astype("datetime64[M]") + 1).astype("datetime64[D]") - 1


def are_month_starts(dates: Days) -> bool:
    return bool((dates.astype("datetime64[M]") == dates).all())


def are_quarter_starts(dates: Days) -> bool:
    return are_month_starts(dates) and bool((dates.astype("datetime64[M]").astype(int) % 3 == 0).all())


def _is_spaced(dates: Days, spacing: Spacing) -> bool:
    if spacing == "month_starts":
        return are_month_starts(dates)
    return spacing == "days" and bool((np.diff(np.sort(dates)).astype(int) <= 5).all())


def _is_regular(dates: Days) -> bool:
    """Whether these could date market data. With day and year swapped, rows scatter over years and weekends."""
    days = np.unique(dates)
    if len(days) == 1 or _is_spaced(days, "days"):
        return True
    is_usual = np.is_busday(days) | (days == month_ends(days)) | (days == days.astype("datetime64[M]"))
    return bool(is_usual.mean() >= 0.9 and np.median(np.diff(days).astype(int)) <= 95)


def _refuse_longer_periods(table: Table, cells: list[str]) -> None:
    """Quarters are also written 2024.1, 20241 or 202401, which only the whole column tells from months."""
    advice = "Give each row the date of its close, as YYYY-MM-DD. Averages cannot be used."
    for row, cell in enumerate(cells):
        if len(cell.strip()) <= _LONGEST_PERIOD and _PERIOD.fullmatch(cell.strip()):
            raise table.refuse(f"{cell!r} is a quarterly, half-yearly or weekly label, and not a date. {advice}", row)
    numbered = [match for cell in cells if (match := _NUMBERED_QUARTER.fullmatch(cell.strip()))]
    if len(numbered) == len(cells) > 1:
        spans_years = len({match["year"] for match in numbered}) > 1
        if spans_years or not any(match["padding"] for match in numbered):
            raise table.refuse(f"labels such as {cells[0]!r} never pass 4, so they look quarterly. {advice}", 0)


def _readings(table: Table, cells: list[str], spacing: Spacing) -> dict[str, Days]:
    """The dates under each order of parts that fits every cell."""
    today, readings, furthest = date.today(), {}, 0
    for order in ORDERS:
        read: list[int] = []
        for cell in cells:
            if (day := parse_date(cell, order, today)) is None:
                break
            read.append(day.toordinal())
        if len(read) == len(cells):
            dates = np.datetime64("0000-12-31") + np.array(read)
            readings[order] = dates if "d" in order or spacing == "month_starts" else month_ends(dates)
        else:
            furthest = max(furthest, len(read))
    if not readings:
        cause = f"{cells[furthest]!r} is not a date, or is not spelt like the dates above it. Use YYYY-MM-DD."
        raise table.refuse(cause, furthest)
    return readings


def _settle_short_year(table: Table, cell: str, readings: dict[str, Days]) -> list[Days]:
    """The readings that remain once it is known at which end of a date like 19/01/31 the year stands."""
    year_first = [dates for order, dates in readings.items() if order.startswith("y")]
    year_last = [dates for order, dates in readings.items() if order.endswith("y")]
    if not year_first or len(_parts(cell)[0]) == 4:
        return year_first + year_last
    fits_first, fits_last = any(map(_is_regular, year_first)), any(map(_is_regular, year_last))
    if fits_first and not fits_last and (year_last or len(year_first[0]) > 1):
        return year_first
    is_customary = any(part in _MONTHS for part in _parts(cell))  # as in 31-Jan-19
    if year_last and (is_customary or (fits_last and not fits_first)):
        return year_last
    raise table.refuse(f"{cell!r} could have its year first or last. Use YYYY-MM-DD.", 0)


def read_dates(table: Table, spacing: Spacing) -> Days:
    """The first column's dates. ``spacing`` tells day from month where the digits alone do not.

    A month without a day becomes its first day in a file of month starts, and otherwise its last.
    """
    cells = [row[0] for row in table.rows]
    _refuse_longer_periods(table, cells)
    readings = _readings(table, cells, spacing)
    spaced = {order: dates for order, dates in readings.items() if _is_spaced(dates, spacing)}
    dates, *others = _settle_short_year(table, cells[0], spaced or readings)
    for other in others:
        if (dates != other).any():
            row = int(np.argmax(dates != other))
            raise table.refuse(f"{cells[row]!r} could be day first or month first. Use YYYY-MM-DD.", row)
    # A day's grace, for time zones.
    is_impossible = (dates > np.datetime64(date.today()) + 1) | (dates < np.datetime64("1800"))
    if is_impossible.any():
        row = int(is_impossible.argmax())
        cause = f"{cells[row]!r} reads as {dates[row]}, which is in the future or before 1800."
        raise table.refuse(f"{cause} Correct or remove the row.", row)
    return dates


def in_date_order(table: Table, dates: Days, values: Floats) -> tuple[Days, Floats]:
    """Sort rows by date and drop exact repeats. One date with two sets of values is refused."""
    unique, first, owner = np.unique(dates, return_index=True, return_inverse=True)
    agrees = (values == values[first[owner]]) | (np.isnan(values) & np.isnan(values[first[owner]]))
    if not agrees.all():
        row = int(agrees.all(axis=1).argmin())
        cause = f"{dates[row]} is also on line {table.lines[first[owner[row]]]}, with other values."
        raise table.refuse(f"{cause} Remove one of them.", row)
    return unique, values[first]
