"""The daily effective federal funds rate: FRED's DFF."""

from datetime import date, timedelta

import pandas as pd
from pandas.tseries.holiday import USFederalHolidayCalendar

from curvehouse.sources import fred
from curvehouse.sources.dataset import Dataset, Sheet, dated_column
from curvehouse.sources.sheet import refuse
from curvehouse.sources.zeros import note_zeros


class FundsRate(Dataset):
    name = "funds_rate"
    site = "fred"
    default_url = fred.URL

    def files(self, url: str) -> dict[str, str]:
        return {"DFF.csv": f"{url}?id=DFF"}

    def recent_files(self, url: str, last_date: date, today: date) -> dict[str, str]:
        return {"DFF.csv": f"{url}?id=DFF&cosd={last_date - timedelta(days=10)}"}

    def read(self, sheet: Sheet) -> pd.DataFrame | None:
        if (table := dated_column(sheet, "DFF", series=self.name, is_daily=True)) is None:
            return None
        # The rate has never been zero, so a zero is a blank that a spreadsheet filled.
        is_zero = table[self.name] == 0
        note_zeros(sheet, [f"{day:%Y-%m-%d}" for day in table.index[is_zero]])
        rates = table.loc[~is_zero, self.name].dropna()
        if not fred.is_rate(rates.to_numpy()).all():
            raise refuse(sheet.place, "DFF must be in percent, to two decimals. Download it in its own units, by day.")
        if rates.index.to_series().diff().min() > pd.Timedelta(days=5):
            raise refuse(sheet.place, "these values of DFF are not daily. Download the daily series.")
        return rates.to_frame()

    def known_dates(self, dates: pd.DatetimeIndex) -> pd.DatetimeIndex:
        """The New York Fed publishes a day's rate on the next business morning."""
        span = pd.bdate_range(dates.min(), dates.max() + pd.Timedelta(days=7))
        business_days = span.difference(USFederalHolidayCalendar().holidays(span[0], span[-1]))
        return business_days[business_days.searchsorted(dates, side="right")]
