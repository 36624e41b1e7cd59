"""What a reader asks of an outlook, and what they get."""

from dataclasses import dataclass
from datetime import date
from typing import Any

import pandas as pd

from curvehouse.errors import CurvehouseError
from curvehouse.report.sections import Section
from curvehouse.report.views import StudyView
from curvehouse.store.close_features import conventions

_OLD_AFTER_DAYS = 7


@dataclass(frozen=True)
class Choice:
    basis: str | None = None
    """None where the reader did not say."""
    to: date | None = None
    """The first day of the one target month to show."""
    shows_all: bool = False

    @property
    def basis_or_par(self) -> str:
        return self.basis or "par"

    def months(self, rows: pd.DataFrame, origin: pd.Timestamp) -> list[pd.Timestamp]:
        """By default the next four quarter ends, and a year on from the day ``origin``."""
        months = [pd.Timestamp(month) for month in sorted(rows["target_month"].unique())]
        if self.to is not None:
            if pd.Timestamp(self.to) not in months:
                is_unbroken = len(months) == len(pd.period_range(months[0], months[-1], freq="M"))
                span = f"a month from {months[0]:%Y-%m} to {months[-1]:%Y-%m}"
                listed = span if is_unbroken else f"one of {', '.join(f'{month:%Y-%m}' for month in months)}"
                raise CurvehouseError(f"This outlook has no forecast for {self.to:%Y-%m}. Give --to {listed}.")
            return [pd.Timestamp(self.to)]
        year_on = origin.replace(day=1) + pd.DateOffset(years=1)
        if self.shows_all or len(months) <= 5:
            return months
        return [month for month in months if month == year_on or (month < year_on and month.month % 3 == 0)] or months

    def select(self, view: StudyView, rows: pd.DataFrame, origin: pd.Timestamp) -> pd.DataFrame:
        """A study with none of the headline targets shows all of its own."""
        rows = rows[rows["target_month"].isin(self.months(rows, origin))]
        is_headline = rows["target"].isin(conventions(view.connection, view.source).headline_targets)
        return rows if self.shows_all or not is_headline.any() else rows[is_headline]


@dataclass(frozen=True)
class Screen:
    rows: pd.DataFrame
    """The forecasts shown, for programs."""
    sections: list[Section]
    cautions: list[str]
    """What a reader must know before the numbers."""
    age_warning: str | None = None
    """Goes before all else."""


def day_text(day: Any) -> str:
    return f"{day.day} {day:%B %Y}"


def age_warning(close: pd.Timestamp) -> str | None:
    age = (date.today() - close.date()).days
    if age <= _OLD_AFTER_DAYS:
        return None
    return f"OLD DATA: the yields here end on {day_text(close)}, {age} days ago. Refresh with newer ones."
