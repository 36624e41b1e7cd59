"""Markets' holidays, from QuantLib."""

from datetime import date, timedelta

import QuantLib

_FIRST_YEAR = 1901
"""QuantLib has no earlier dates."""


def find_calendar(name: str) -> QuantLib.Calendar:
    """The calendar of a name such as TARGET or Germany.Eurex. Raises ValueError if there is none."""
    country, _, market = name.partition(".")
    kind = getattr(QuantLib, country, None)
    if not isinstance(kind, type) or not issubclass(kind, QuantLib.Calendar):
        raise ValueError(f"QuantLib has no calendar {country!r}")
    try:
        calendar = kind(getattr(kind, market)) if market else kind()
        calendar.endOfMonth(QuantLib.Date(1, 1, _FIRST_YEAR))
    except (AttributeError, TypeError, RuntimeError) as error:
        markets = [f"{country}.{key}" for key, value in vars(kind).items() if isinstance(value, int)]
        choices = f", and QuantLib has {', '.join(markets)}" if markets else ""
        raise ValueError(f"{name!r} is not a calendar for every year{choices}") from error
    return calendar


def last_market_day(calendar: QuantLib.Calendar, month: date) -> date:
    """Before QuantLib's first year, the month's last weekday."""
    if month.year < _FIRST_YEAR:
        last_day = (month.replace(day=28) + timedelta(days=4)).replace(day=1) - timedelta(days=1)
        return last_day - timedelta(days=max(last_day.isoweekday() - 5, 0))
    return date.fromisoformat(calendar.endOfMonth(QuantLib.Date(1, month.month, month.year)).ISO())
