"""What a dataset declares, and the means to read one. This is the interface for packages that add a dataset."""

from abc import ABC, abstractmethod
from datetime import date

import pandas as pd

from curvehouse.sources.dates import in_date_order, read_dates
from curvehouse.sources.numbers import read_numbers
from curvehouse.sources.sheet import Sheet

__all__ = ["Dataset", "Sheet", "dated_column"]


class Dataset(ABC):
    """One or more series that forecasters can name in their inputs. A refresh publishes with or without it."""

    name: str
    """Its source in marts.files. Each of its series has this name, or begins with it and an underscore."""
    default_url: str | None = None
    """Without one, its files are only ever loaded by hand."""

    @property
    def site(self) -> str:
        """CURVEHOUSE_<SITE>_URL replaces the address. Datasets of one site share its address and its pace."""
        return self.name

    def files(self, url: str) -> dict[str, str]:
        """The addresses to download, by file name."""
        return {f"{self.name}.csv": url}

    def recent_files(self, url: str, last_date: date, today: date) -> dict[str, str]:
        """For a daily download, the files that may have changed, given that every series reaches ``last_date``."""
        return self.files(url)

    @abstractmethod
    def read(self, sheet: Sheet) -> pd.DataFrame | None:
        """A row for each date and a column for each series, or None if the sheet is not this dataset's."""

    @abstractmethod
    def known_dates(self, dates: pd.DatetimeIndex) -> pd.DatetimeIndex:
        """The day by which each date's values had been published."""

    def read_release_dates(self, sheet: Sheet) -> dict[pd.Timestamp, pd.Timestamp]:
        """If the sheet lists true days of publication, those, by date. They take the place of ``known_dates``."""
        return {}


def dated_column(sheet: Sheet, label: str, *, series: str, is_daily: bool = False) -> pd.DataFrame | None:
    """The numbers in the column headed ``label``, by the dates in the first. None if there is no such column."""
    if (table := sheet.table(lambda cells: label.casefold() in cells)) is None:
        return None
    columns = [column for column, text in enumerate(table.header) if column and text.casefold() == label.casefold()]
    if len(columns) != 1:
        raise table.refuse(f"the table needs a column of dates, and then one column of {label}.")
    dates = read_dates(table, "days" if is_daily else "month_starts")
    dates, values = in_date_order(table, dates, read_numbers(table, columns, percent_sign=1))
    sheet.taken.add(label.casefold())
    return pd.DataFrame(values, index=pd.DatetimeIndex(dates), columns=[series])
