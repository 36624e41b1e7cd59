"""A user's own indicator: a date and a value on each row, and perhaps the day on which the value was published."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from curvehouse.errors import CurvehouseError
from curvehouse.sources import datasets
from curvehouse.sources.dates import in_date_order, looks_like_date, read_dates
from curvehouse.sources.numbers import read_numbers
from curvehouse.sources.releases import PUBLISHED_SOURCES, Days, Flags, Indicators, Release
from curvehouse.sources.sheet import Sheet, Table, listed

MAX_LAG_DAYS = 3650
_PUBLISHED = re.compile(r"(published|released?|known|vintage|publication)([ _](date|on))?|realtime_start(_date)?")
_UNUSED = re.compile(r"realtime_end(_date)?")
_QUARTERS = (
    re.compile(r"(?P<year>\d{4})\W?q(?P<quarter>[1-4])"),
    re.compile(r"q(?P<quarter>[1-4])\W?(?P<year>\d{4})"),
    re.compile(r"(?P<quarter>[1-4])q\W?(?P<year>\d{4})"),
)
_YEAR = re.compile(r"(18|19|20)\d\d")
_NUMBER = re.compile(r"[-+(\N{MINUS SIGN}]?[.,]?\d")


@dataclass(frozen=True)
class OwnSeries:
    name: str
    lag_days: int | None = None
    """From the end of a row's period to its publication. None if the file has a column of those days."""
    period_months: int | None = None
    """The period of the rows loaded before, since a short file cannot tell its own. 0 is less than a month."""

    def __post_init__(self) -> None:
        if not datasets.NAME.fullmatch(self.name):
            raise CurvehouseError("--series needs a name of up to 63 letters, digits and underscores, such as pmi.")
        is_datasets = any(datasets.owns(dataset, self.name) for dataset in (*datasets.built_in(), *datasets.added()))
        if is_datasets or self.name in PUBLISHED_SOURCES:
            raise CurvehouseError(
                f"{self.name!r} names a publisher's data. Load its files without --series, or choose another name."
            )
        if self.lag_days is not None and not 0 <= self.lag_days <= MAX_LAG_DAYS:
            raise CurvehouseError(f"--lag-days takes 0 to {MAX_LAG_DAYS:,} days.")


def _long_period(cell: str) -> tuple[str, int] | None:
    """The first day and the months of a label such as 2024Q1 or 2024."""
    text = cell.strip().casefold()
    if _YEAR.fullmatch(text):
        return f"{text}-01-01", 12
    for spelling in _QUARTERS:
        if match := spelling.fullmatch(text):
            return f"{match['year']}-{3 * int(match['quarter']) - 2:02}-01", 3
    return None


def _is_date(cell: str) -> bool:
    return _long_period(cell) is not None or looks_like_date(cell)


def _is_data(row: list[str]) -> bool:
    dated = [column for column, cell in enumerate(row) if _is_date(cell)]
    numbered = [column for column, cell in enumerate(row) if _NUMBER.match(cell.strip())]
    return bool(dated) and len({*dated, *numbered}) > 1


def _table(sheet: Sheet) -> Table | None:
    """The header may say anything, or be absent, so the table is found by its first row of data."""
    first = next((position for position, row in enumerate(sheet.rows) if _is_data(row)), None)
    if first is None:
        return None
    while first > 0 and len(sheet.rows[first - 1]) > 1 and _is_date(sheet.rows[first - 1][0]):
        first -= 1  # rows without a value
    if first > 0 and any(map(str.strip, sheet.rows[first - 1][1:])):
        header = sheet.rows[first - 1]
    else:
        width = max(column for row in sheet.rows[first:] for column, cell in enumerate(row, 1) if cell.strip())
        header = ["date", *(f"column {column}" for column in range(2, width + 1))]
    below = replace(sheet, rows=[header, *sheet.rows[first:]], lines=[0, *sheet.lines[first:]])
    return below.table(lambda _: True)


def _columns(table: Table, name: str) -> tuple[int, int | None]:
    """The column of values, and that of the days of publication if there is one."""
    labels = {column: label.casefold() for column, label in enumerate(table.header) if column}
    published = next((column for column, label in labels.items() if _PUBLISHED.fullmatch(label)), None)
    values = [column for column, label in labels.items() if column != published and not _UNUSED.fullmatch(label)]
    if len(values) > 1:
        named = [column for column in values if labels[column] in (name.casefold(), "value")]
        if len(named) != 1:
            found = listed(repr(table.header[column]) for column in values)
            raise table.refuse(f"any of {found} could hold the values. Head one of them {name!r}, or remove the rest.")
        values = named
        table.note_skipped([*values, published or 0], f"not {name}")
    if not values:
        raise table.refuse("there is no column of values beside the dates.")
    return values[0], published


def _spacing_months(dates: Days) -> int | None:
    """The usual months from one row to the next: 0 for days and weeks, and None for a single date."""
    steps = np.diff(np.unique(dates)).astype(int)
    if not len(steps):
        return None
    days = np.sort(steps)[(len(steps) - 1) // 2]
    return next(months for months, least_days in ((12, 300), (6, 150), (3, 75), (1, 25), (0, 0)) if days >= least_days)


def _periods(dates: Days, months: int) -> tuple[Days, Days]:
    """Each row's first and last day. A date lies in a calendar period, or, if it is a 1st, may open one of its own."""
    if months == 0:
        return dates, dates
    month = dates.astype("datetime64[M]")
    into_period = month.astype(int) % months
    opens_period = (month == dates) & (into_period < months - 1)
    first = np.where(opens_period, month, month - into_period)
    return first.astype("datetime64[D]"), (first + months).astype("datetime64[D]") - 1


def _dates(table: Table, has_value: Flags, own: OwnSeries) -> tuple[Days, int]:
    """The dates as written, and the months in a row's period."""
    labels = [period for row in table.rows if (period := _long_period(row[0]))]
    if len(labels) == len(table.rows):
        return np.array([day for day, _ in labels], dtype="datetime64[D]"), max(months for _, months in labels)
    dates = read_dates(table, "days" if own.period_months == 0 else "month_starts")
    spacing = _spacing_months(dates[has_value])
    if own.period_months is not None:
        return dates, own.period_months or spacing or 0
    if spacing is None:
        raise table.refuse("one row does not show whether the series is daily or monthly. Load its history first.")
    return dates, spacing


def read(sheet: Sheet, own: OwnSeries) -> list[Release]:
    if (table := _table(sheet)) is None:
        return []
    value_column, published_column = _columns(table, own.name)
    values = read_numbers(table, [value_column], percent_sign=1)
    has_value = np.isfinite(values[:, 0])
    if not has_value.any():
        raise table.refuse("the table holds no values.")
    dates, months = _dates(table, has_value, own)
    table = table.only(np.flatnonzero(has_value))
    values, (dates, last_days) = values[has_value], _periods(dates[has_value], months)

    if published_column is not None:
        known = read_dates(replace(table, rows=[[row[published_column]] for row in table.rows]), "any")
        if (known < dates).any():
            raise table.refuse("the value was published before its date.", int((known < dates).argmax()))
        if own.lag_days is not None:
            table.note(f"took the days of publication from {table.header[published_column]!r}, and not --lag-days.")
    elif own.lag_days is None:
        raise table.refuse("say when the values were published, with --lag-days or a column headed 'published'.")
    else:
        known = last_days + own.lag_days

    rows = pd.DataFrame({"series": own.name, "observation_date": dates, "known_date": known, "value": values[:, 0]})
    repeats = rows[rows.duplicated(["observation_date", "known_date"], keep=False)]
    for _, same in repeats.groupby("known_date"):
        in_date_order(table.only(same.index), dates[same.index], values[same.index])  # refuses two values for a date
    return [Indicators(own.name, rows.drop_duplicates(), months)]
