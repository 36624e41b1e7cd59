"""Quotes to zero yields.

Par tenors up to one coupon period earn simple interest, and longer ones pay coupons, twice a year unless the market
has another rhythm. Zero yields are continuously compounded. Everything is in percent a year.
"""

import numpy as np
from scipy.interpolate import PchipInterpolator

from curvehouse_models.arrays import Floats, Ints


def _interpolate(tenors: Floats, values: Floats, at: Floats | Ints) -> Floats:
    """Shape-preserving interpolation of each row, flat beyond the end points."""
    if len(tenors) == 1:
        return np.repeat(values, len(at), axis=1)
    return np.asarray(PchipInterpolator(tenors, values, axis=1)(np.clip(at, tenors[0], tenors[-1])))


def _bootstrap(tenors: Floats, par_pct: Floats, coupons_per_year: int) -> tuple[Floats, Floats]:
    """The maturities (M,) of bills and coupons, and each day's discount factors (days, M) at them."""
    period_months = 12 / coupons_per_year
    bills = np.arange(np.ceil(tenors[0]), period_months)
    coupons = np.arange(period_months, tenors[-1] + period_months, period_months)
    discounts, annuity = np.empty((len(par_pct), len(coupons))), np.zeros(len(par_pct))
    for i, coupon in enumerate(_interpolate(tenors, par_pct, coupons).T / (100 * coupons_per_year)):
        discounts[:, i] = (1 - coupon * annuity) / (1 + coupon)
        annuity += discounts[:, i]
    bill_discounts = 1 / (1 + _interpolate(tenors, par_pct, bills) * bills / 1200)
    return np.concatenate([bills, coupons]), np.hstack([bill_discounts, discounts])


def zero_yields(tenors: Floats, quotes_pct: Floats, *, is_par: bool, coupons_per_year: int) -> tuple[Ints, Floats]:
    """Every whole month (M,) from the shortest tenor to the longest, and the zero yields (days, M) at them.

    ``quotes_pct`` is (days, tenors). A day's curve turns to NaN where its quotes would give a bond no positive price.
    """
    maturities = np.arange(np.ceil(tenors[0]), np.floor(tenors[-1]) + 1).astype(np.int64)
    if not is_par:
        return maturities, _interpolate(tenors, quotes_pct, maturities)
    knots, discounts = _bootstrap(tenors, quotes_pct, coupons_per_year)
    n_priced = np.cumprod(discounts > 0, axis=1).sum(axis=1)
    zeros = np.full((len(quotes_pct), len(maturities)), np.nan)
    for n in np.unique(n_priced):
        days, is_priced = n_priced == n, maturities <= knots[n - 1]
        at_knots = -1200 * np.log(discounts[days, :n]) / knots[:n]
        zeros[np.ix_(days, is_priced)] = _interpolate(knots[:n], at_knots, maturities[is_priced])
    return maturities, zeros


def zero_curve(tenors: Floats, quotes_pct: Floats, *, is_par: bool, coupons_per_year: int = 2) -> tuple[Ints, Floats]:
    """One day's zero yields at every whole month between its shortest and its longest quoted tenor."""
    maturities, [zeros] = zero_yields(tenors, quotes_pct[None], is_par=is_par, coupons_per_year=coupons_per_year)
    is_priced = np.isfinite(zeros)
    return maturities[is_priced], zeros[is_priced]
