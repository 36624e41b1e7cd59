"""From a whole zero curve to its prices and its par yields.

A whole curve holds continuously compounded yields in percent, with the yield at n months in position n - 1 of the
last axis, and NaN beyond the shortest and the longest quote.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from curvehouse_models.arrays import Floats, Ints

LONGEST_PRICED_MONTHS = 386
"""Thirty years, from the month end that follows two more."""


def log_prices(zero_pct: Floats) -> Floats:
    """The log price of 1 paid in 0 to ``LONGEST_PRICED_MONTHS`` months, for whole curves (..., maturities).

    As in features.log_prices, the shortest yield holds below its maturity, and the last forward rate above the longest.
    """
    months = np.arange(LONGEST_PRICED_MONTHS + 1)
    is_quoted = np.isfinite(zero_pct)
    shortest = 1 + is_quoted.argmax(axis=-1, keepdims=True)
    longest = zero_pct.shape[-1] - is_quoted[..., ::-1].argmax(axis=-1, keepdims=True)

    def yield_at(maturities: Ints) -> Floats:
        return np.take_along_axis(zero_pct, np.clip(maturities, shortest, longest) - 1, axis=-1)

    last_forward = longest * yield_at(longest) - (longest - 1) * yield_at(longest - 1)
    within = np.minimum(months, longest)
    return np.asarray((within * yield_at(within) + (months - within) * last_forward) / -1200)


@cache
def _coupons(maturities: tuple[int, ...], coupons_per_year: int) -> tuple[Ints, Floats]:
    """The months in which any of these bonds pays, and the years of interest (bonds, those months) that each pays."""
    period = 12 // coupons_per_year
    accruals = np.zeros((len(maturities), max(maturities) + 1))
    for bond, maturity in zip(accruals, maturities, strict=True):
        paid = np.arange(maturity, 0, -period)
        bond[paid] = np.minimum(paid, period) / 12
    months = np.flatnonzero(accruals.any(axis=0))
    return months, accruals[:, months]


def payment_months(maturities: Sequence[int], coupons_per_year: int) -> Ints:
    """The maturities of the zero yields that ``par_yields`` needs."""
    return _coupons(tuple(maturities), coupons_per_year)[0]


def par_yields(zero_pct: Floats, maturities: Sequence[int], coupons_per_year: int) -> Floats:
    """The coupons (..., maturities) at which bonds cost 100, from zero yields (..., ``payment_months``).

    Coupon dates count back from maturity, and a short first period earns its share. So a bill earns simple interest.
    """
    months, accruals = _coupons(tuple(maturities), coupons_per_year)
    discounts = np.exp(zero_pct * months / -1200)
    # Unlike a matrix product, this gives each bond the same sum whatever else is priced beside it.
    annuities = np.stack([(discounts[..., bond > 0] * bond[bond > 0]).sum(axis=-1) for bond in accruals], axis=-1)
    return np.asarray(100 * (1 - discounts[..., np.searchsorted(months, maturities)]) / annuities)
