"""A zero curve laid on the calendar.

The curve's maturities are months, and months differ in length. Its quotes count a bill's days in years of 365, and
take every coupon period as half a year. Dates are turned into months in the same two ways, so that the securities
from which the curve was made get their own prices back.
"""

from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import NDArray

from curvehouse_models.arrays import Floats
from curvehouse_models.portfolio.conventions import half_year_anniversaries

Days = NDArray[np.datetime64]

_MONTHS_HELD_FLAT = 12


@dataclass(frozen=True)
class Curve:
    settlement_date: date
    maturity_months: Floats
    yield_pct: Floats
    """Continuously compounded."""

    @property
    def last_date(self) -> date:
        """The latest payment that is priced. A new long bond runs a little past the longest quoted maturity."""
        return half_year_anniversaries(self.settlement_date, int(self.maturity_months[-1] + _MONTHS_HELD_FLAT) // 6)[-1]

    def months_to(self, dates: Days) -> Floats:
        days = (dates - np.datetime64(self.settlement_date)).astype(float)
        anniversaries = half_year_anniversaries(self.settlement_date, int(days.max()) // 181 + 1)[1:]
        knot_days = [0, 365 / 4, *((day - self.settlement_date).days for day in anniversaries)]
        return np.asarray(np.interp(days, knot_days, [0, 3, *range(6, 6 * len(anniversaries) + 1, 6)]))

    def zero_pct(self, months: Floats) -> Floats:
        return np.interp(months, self.maturity_months, self.yield_pct)

    def discount(self, months: Floats) -> Floats:
        return np.exp(-self.zero_pct(months) * months / 1200)


def tent_weights(knots: Floats, at: Floats) -> Floats:
    """The weights (knots, at) that interpolate linearly between the knots, and hold flat beyond them."""
    return np.array([np.interp(at, knots, unit) for unit in np.eye(len(knots))])
