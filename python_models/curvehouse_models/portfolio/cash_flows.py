"""What bonds pay after a settlement date, for 100 of par."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from curvehouse_models.arrays import Floats, Ints
from curvehouse_models.portfolio.conventions import Conventions
from curvehouse_models.portfolio.curve import Days

_NEWTON_STEPS = 20


@dataclass(frozen=True)
class CashFlows:
    """Every bond's payments, end to end."""

    bond: Ints
    dates: Days
    amounts: Floats
    years: Floats
    """The time to each payment, as its bond's quoted yield counts it."""
    accrued: Floats
    """One value for each bond."""

    def by_bond(self, values: Floats) -> Floats:
        """Each bond's sum of a value that every payment has."""
        return np.bincount(self.bond, values).astype(float)

    def internal_rates(self, prices: Floats, years: Floats) -> Floats:
        """The continuously compounded rate that gives each bond its price.

        The log of a price is convex and nearly linear in the rate, so Newton's method on it converges from anywhere.
        """
        rates = np.zeros(len(prices))
        for _ in range(_NEWTON_STEPS):
            values = self.amounts * np.exp(-rates[self.bond] * years)
            totals = self.by_bond(values)
            rates += np.log(totals / prices) * totals / self.by_bond(values * years)
        return rates


@dataclass(frozen=True)
class _Schedule:
    """What bonds of one maturity share. ``coupons`` and ``accrued`` are for a yearly coupon of 1."""

    dates: Days
    years: Floats
    coupons: Floats
    accrued: float


def _schedule(conventions: Conventions, settlement: date, maturity: date) -> _Schedule:
    previous, *dates = conventions.coupon_dates(settlement, maturity)
    period = (previous, dates[0])
    coupons = np.full(len(dates), 1 / conventions.coupons_per_year)
    if conventions.is_ex_dividend(settlement, dates[0]):
        coupons[0] = 0
        accrued = -conventions.accrual_years(settlement, dates[0], period)
    else:
        accrued = conventions.accrual_years(previous, settlement, period)
    periods = (dates[0] - settlement).days / (dates[0] - previous).days + np.arange(len(dates))
    return _Schedule(np.array(dates, "datetime64[D]"), periods / conventions.coupons_per_year, coupons, accrued)


def cash_flows(conventions: Conventions, settlement: date, coupon_pct: Floats, maturities: Sequence[date]) -> CashFlows:
    """Every maturity must come after ``settlement``."""
    shared = {maturity: _schedule(conventions, settlement, maturity) for maturity in set(maturities)}
    schedules = [shared[maturity] for maturity in maturities]
    counts = np.array([len(schedule.dates) for schedule in schedules])
    bond = np.repeat(np.arange(len(schedules)), counts)
    dates = np.concatenate([schedule.dates for schedule in schedules])
    amounts = coupon_pct[bond] * np.concatenate([schedule.coupons for schedule in schedules])
    amounts[counts.cumsum() - 1] += 100
    is_bill = (coupon_pct == 0) & (counts == 1)
    years = np.where(
        is_bill[bond],
        (dates - np.datetime64(settlement)).astype(float) / 365,
        np.concatenate([schedule.years for schedule in schedules]),
    )
    return CashFlows(bond, dates, amounts, years, coupon_pct * [schedule.accrued for schedule in schedules])
