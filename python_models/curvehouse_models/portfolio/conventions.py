"""A market's conventions, and the dates that follow from them. Calendars, schedules and day counts are QuantLib's."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

import QuantLib as ql

from curvehouse_models.curves.calendars import find_calendar, last_market_day

_DAY_COUNTS = {
    "actual/actual": ql.ActualActual(ql.ActualActual.ISMA),
    "actual/365 no leap": ql.Actual365Fixed(ql.Actual365Fixed.NoLeap),
}


@dataclass(frozen=True)
class Conventions:
    calendar: str
    """QuantLib's name for it, such as TARGET or UnitedStates.GovernmentBond."""
    coupons_per_year: int
    day_count: str
    settlement_days: int
    ex_dividend_days: int
    """A buyer who settles fewer than this many business days before a coupon does not get it."""

    @cached_property
    def _calendar(self) -> ql.Calendar:
        return find_calendar(self.calendar)

    def _business_days_after(self, day: date, count: int) -> date:
        moved: date = self._calendar.advance(ql.Date.from_date(day), count, ql.Days).to_date()
        return moved

    def settlement_date(self, trade_date: date) -> date:
        return self._business_days_after(trade_date, self.settlement_days)

    def last_business_day(self, month: date) -> date:
        return last_market_day(self._calendar, month)

    def is_ex_dividend(self, settlement: date, coupon_date: date) -> bool:
        return settlement > self._business_days_after(coupon_date, -self.ex_dividend_days)

    def coupon_dates(self, settlement: date, maturity: date) -> list[date]:
        """From the last coupon date up to ``settlement`` on. A bond that matures at a month's end pays at month ends.

        As in quoted yields, a payment that falls on a holiday is not moved.
        """
        schedule = ql.Schedule(
            ql.Date.from_date(settlement) - ql.Period(2, ql.Years),
            ql.Date.from_date(maturity),
            ql.Period(12 // self.coupons_per_year, ql.Months),
            ql.NullCalendar(),
            ql.Unadjusted,
            ql.Unadjusted,
            ql.DateGeneration.Backward,
            True,
        )
        days: list[date] = [day.to_date() for day in schedule.dates()]
        return days[sum(day <= settlement for day in days) - 1 :]

    def accrual_years(self, start: date, end: date, period: tuple[date, date]) -> float:
        """The share of a year's coupon that accrues between two days of a coupon period."""
        return float(_DAY_COUNTS[self.day_count].yearFraction(*map(ql.Date.from_date, (start, end, *period))))


def half_year_anniversaries(start: date, count: int) -> list[date]:
    """The coupon dates of a semiannual bond issued on ``start``, which comes first."""
    first, calendar = ql.Date.from_date(start), ql.NullCalendar()
    return [calendar.advance(first, 6 * i, ql.Months, ql.Unadjusted, True).to_date() for i in range(count + 1)]
