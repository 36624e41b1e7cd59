"""Quotes to zero yields.

Par tenors up to one coupon period earn simple interest, and longer ones pay coupons, twice a year unless the market
has another rhythm. Zero yields are continuously compounded. Everything is in percent a year.
"""

import numpy as np
from scipy.interpolate import PchipInterpolator

from curvehouse_models.arrays import Floats, Ints


def _interpolate(tenors: Floats, values: Floats, at: Floats | Ints) -> Floats:
    """Shape-preserving interpolation, flat beyond the end points."""
    if len(tenors) == 1:
        return np.full(len(at), values[0])
    return np.asarray(PchipInterpolator(tenors, values)(np.clip(at, tenors[0], tenors[-1])))


def _bootstrap(tenors: Floats, par_pct: Floats, coupons_per_year: int) -> tuple[Floats, Floats]:
    period_months = 12 / coupons_per_year
    bills = np.arange(np.ceil(tenors[0]), period_months)
    coupons = np.arange(period_months, tenors[-1] + period_months, period_months)
    discounts = np.empty(len(coupons))
    annuity = 0.0
    for i, coupon in enumerate(_interpolate(tenors, par_pct, coupons) / (100 * coupons_per_year)):
        discounts[i] = (1 - coupon * annuity) / (1 + coupon)
        annuity += discounts[i]
    knots = np.concatenate([bills, coupons])
    discounts = np.concatenate([1 / (1 + _interpolate(tenors, par_pct, bills) * bills / 1200), discounts])
    priced = np.cumprod(discounts > 0).astype(bool)
    return knots[priced], -1200 * np.log(discounts[priced]) / knots[priced]


def zero_curve(tenors: Floats, quotes_pct: Floats, *, is_par: bool, coupons_per_year: int = 2) -> tuple[Ints, Floats]:
    """One day's zero yields at every whole month between its shortest and its longest quoted tenor."""
    knots, zeros = _bootstrap(tenors, quotes_pct, coupons_per_year) if is_par else (tenors, quotes_pct)
    maturities = np.arange(np.ceil(tenors[0]), np.floor(min(tenors[-1], knots[-1])) + 1).astype(np.int64)
    return maturities, _interpolate(knots, zeros, maturities)
