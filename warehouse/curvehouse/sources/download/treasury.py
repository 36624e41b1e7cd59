"""The Treasury's own par yields, a file a year. They fill in what FRED did not send, and the newest day."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta

import numpy as np

from curvehouse.markets import US_CURVE
from curvehouse.sources.download.client import Client
from curvehouse.sources.download.holdings import Holdings
from curvehouse.sources.download.publisher import Link, Publisher
from curvehouse.sources.fred import PAR_TENORS

_FIRST_DAY = date(1990, 1, 2)
# By maturity in months, the first and last day of the spell in which the Treasury did not quote it.
_NOT_QUOTED = {
    1: (_FIRST_DAY, date(2001, 7, 30)),
    240: (_FIRST_DAY, date(1993, 9, 30)),
    360: (date(2002, 2, 19), date(2006, 2, 8)),
}
_MAX_HOLIDAYS_A_MONTH = 3  # as in September 2001


def lacking_years(holdings: Holdings, until: date) -> list[int]:
    """The years in which some tenor stops early, or has a gap that holidays do not explain."""
    days = np.arange(np.datetime64(_FIRST_DAY), np.datetime64(until) + 1)
    weekdays: list[date] = days[np.is_busday(days)].tolist()
    last_of_year = {day.year: day for day in weekdays}
    years = set()
    for months in PAR_TENORS.values():
        first, last = _NOT_QUOTED.get(months, (date.max, date.max))
        held = holdings.quote_days.get(months, set())
        missing = {day for day in weekdays if day not in held and not first <= day <= last}
        by_month = Counter((day.year, day.month) for day in missing)
        years |= {year for (year, _), count in by_month.items() if count > _MAX_HOLIDAYS_A_MONTH}
        years |= {year for year, day in last_of_year.items() if day in missing}
    return sorted(years)


def shortfall(holdings: Holdings) -> str | None:
    """What the yields lack from 1990 to yesterday, as a sentence."""
    if not (years := lacking_years(holdings, holdings.today - timedelta(days=1))):
        return None
    when = str(years[0]) if len(years) == 1 else f"{len(years)} years from {years[0]} to {years[-1]}"
    return f"Yields are missing in {when}, and the newest is of {holdings.last_quote_day}."


class Treasury(Publisher):
    """Its outage is no loss in itself: yields are lacking only if FRED failed too, and FRED's loss says so."""

    name = "treasury"
    title = "The Treasury"
    curve = US_CURVE
    default_url = "https://home.treasury.gov/resource-center/data-chart-center/interest-rates/daily-treasury-rates.csv"

    def links(self, url: str, client: Client, holdings: Holdings) -> Iterator[Link]:
        for year in reversed(lacking_years(holdings, holdings.today)):
            query = f"type=daily_treasury_yield_curve&field_tdr_date_value={year}&page&_format=csv"
            yield Link(f"daily-treasury-rates-{year}.csv", f"{url}/{year}/all?{query}")

    def tables(self, name: str, data: bytes, holdings: Holdings) -> Iterator[tuple[str, bytes]]:
        """A year has no rows until its first close."""
        is_empty = data.strip() == b"" or (data.startswith(b"Date,") and b"\n" not in data.strip())
        if not is_empty:
            yield name, data
