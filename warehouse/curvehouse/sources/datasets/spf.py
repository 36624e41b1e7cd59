"""The Philadelphia Fed's Survey of Professional Forecasters: the 3-month bill rate and the 10-year yield.

A row is one survey, dated by its quarter's first day. The forecasts are of quarterly averages, in percent.
"""

import re
from datetime import date
from pathlib import PurePath

import numpy as np
import pandas as pd

from curvehouse.sources.dataset import Dataset, Sheet
from curvehouse.sources.dates import in_date_order
from curvehouse.sources.numbers import read_numbers
from curvehouse.sources.releases import Floats
from curvehouse.sources.sheet import Table, refuse

# The publisher's column 1 is the quarter before the survey, so its column 2 is zero quarters ahead.
_SERIES = {
    f"{label}{ahead + 2}": f"{rate}_{ahead}"
    for label, rate in (("tbill", "bill"), ("tbond", "bond"))
    for ahead in range(5)
}
# The Philadelphia Fed took the survey over with this one, which it collected afterwards.
_TAKEOVER, _TAKEOVER_RELEASE = pd.Timestamp("1990-04-01"), pd.Timestamp("1990-08-31")
_RELEASE_LINE = re.compile(r"(?P<year>\d{4})?[\s:]*q(?P<quarter>[1-4])\s+(?P<dates>[\d/*\s-]*)", re.IGNORECASE)


def _is_header(cells: list[str]) -> bool:
    """A file of individual answers has an id column."""
    return {"year", "quarter"} <= set(cells) and "id" not in cells and any(cell in _SERIES for cell in cells)


def _quarter_start(year: int, quarter: int) -> pd.Timestamp:
    return pd.Timestamp(year, 3 * quarter - 2, 1)


def _is_median(sheet: Sheet, table: Table, values: Floats) -> bool:
    """Means and medians have one layout. Forecasters answer in round numbers, and so do most medians but few means."""
    names = f"{sheet.title} {PurePath(sheet.file_name).name}".casefold()
    said = {word for word in ("mean", "median") if word in names}
    half_basis_points = values[np.isfinite(values)] * 200
    round_share = np.mean(np.abs(half_basis_points - half_basis_points.round()) < 1e-6)
    is_telling = len(half_basis_points) >= 200
    if is_telling and round_share < 0.15:
        return False
    if is_telling and 0.4 < round_share < 0.95:  # with more, the whole file may have been rounded
        return True
    if len(said) != 1:
        raise table.refuse("these forecasts could be means or medians. Put one of the two words in the file's name.")
    return said == {"median"}


class Survey(Dataset):
    name = "spf"
    default_url = (
        "https://www.philadelphiafed.org/-/media/FRBP/Assets/Surveys-And-Data/survey-of-professional-forecasters"
    )

    def files(self, url: str) -> dict[str, str]:
        paths = ("spf-release-dates.txt", "historical-data/meanLevel.xlsx", "historical-data/medianLevel.xlsx")
        return {PurePath(path).name: f"{url.rstrip('/')}/{path}" for path in paths}

    def recent_files(self, url: str, last_date: date, today: date) -> dict[str, str]:
        """No survey has come out before the second month of its quarter."""
        return self.files(url) if pd.Timestamp(today) >= pd.Timestamp(last_date) + pd.DateOffset(months=4) else {}

    def read(self, sheet: Sheet) -> pd.DataFrame | None:
        if (table := sheet.table(_is_header)) is None:
            return None
        labels = [label.casefold() for label in table.header]
        quarters = []
        for row, (year, quarter) in enumerate(read_numbers(table, [labels.index("year"), labels.index("quarter")])):
            if year not in range(1968, 2200) or quarter not in range(1, 5):
                raise table.refuse("the row needs a year from 1968 and a quarter from 1 to 4.", row)
            quarters.append(_quarter_start(int(year), int(quarter)))
        columns = [column for column, label in enumerate(labels) if label in _SERIES]
        values = read_numbers(table, columns, percent_sign=1)
        dates, values = in_date_order(table, np.array(quarters, dtype="datetime64[D]"), values)
        # Blanks that were filled: no mean or median has been zero.
        values[values == 0] = np.nan
        if np.isnan(values).all() or not 0.2 < np.nanmax(np.abs(values)) < 60:
            raise table.refuse("the table holds no forecasts in percent. Download the file again.")
        prefix = "spf_median" if _is_median(sheet, table, values) else "spf"
        return pd.DataFrame(values, dates, [f"{prefix}_{_SERIES[labels[column]]}" for column in columns])

    def known_dates(self, dates: pd.DatetimeIndex) -> pd.DatetimeIndex:
        """Every survey since the takeover came out within its quarter. Those before, whose days are not on record,
        are given a month more."""
        quarter_ends = dates + pd.offsets.QuarterEnd()
        known = quarter_ends.where(dates > _TAKEOVER, quarter_ends + pd.offsets.MonthEnd())
        return known.where(dates != _TAKEOVER, _TAKEOVER_RELEASE)

    def read_release_dates(self, sheet: Sheet) -> dict[pd.Timestamp, pd.Timestamp]:
        if not any("news release date" in " ".join(row).casefold() for row in sheet.rows[:10]):
            return {}
        released, year = {}, None
        for row, line in zip(sheet.rows, sheet.lines, strict=True):
            if not (match := _RELEASE_LINE.fullmatch(" ".join(row).strip())):
                continue
            year = match["year"] or year
            days = match["dates"].replace("*", " ").split()
            day = pd.to_datetime(days[1], errors="coerce") if len(days) == 2 else pd.NaT
            quarter = _quarter_start(int(year), int(match["quarter"])) if year else None
            if quarter is None or not isinstance(day, pd.Timestamp) or not 30 <= (day - quarter).days <= 184:
                cause = "the line needs a year, a quarter, a deadline and a release date soon after that quarter began."
                raise refuse(sheet.place, f"{cause} Download the file again.", line)
            released[quarter] = day
        return released
