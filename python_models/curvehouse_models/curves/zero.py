"""Quotes to zero yields.

Par yields follow the Treasury's conventions: tenors up to six months earn simple interest, and longer ones
pay semiannual coupons. Zero yields are continuously compounded. Everything is in percent a year.
"""

import numpy as np
from scipy.interpolate import PchipInterpolator

from curvehouse_models.arrays import Floats, Ints


def _interpolate(tenors: Floats, values: Floats, at: Floats | Ints) -> Floats:
    """Shape-preserving interpolation, flat beyond the end points."""
    if len(tenors) == 1:
        return np.full(len(at), values[0])
    return np.asarray(PchipInterpolator(tenors, values)(np.clip(at, tenors[0], tenors[-1])))


def _bootstrap(tenors: Floats, par_pct: Floats) -> tuple[Floats, Floats]:
    bills = np.arange(np.ceil(tenors[0]), 6)
    coupons = np.arange(6.0, tenors[-1] + 6, 6)
    discounts = np.empty(len(coupons))
    annuity = 0.0
    for i, coupon in enumerate(_interpolate(tenors, par_pct, coupons) / 200):
        discounts[i] = (1 - coupon * annuity) / (1 + coupon)
        annuity += discounts[i]
    knots = np.concatenate([bills, coupons])
    discounts = np.concatenate([1 / (1 + _interpolate(tenors, par_pct, bills) * bills / 1200), discounts])
    priced = np.cumprod(discounts > 0).astype(bool)
    return knots[priced], -1200 * np.log(discounts[priced]) / knots[priced]


def zero_curve(tenors: Floats, quotes_pct: Floats, *, is_par: bool) -> tuple[Ints, Floats]:
    """One day's zero yields at every whole month between its shortest and its longest quoted tenor."""
    knots, zeros = _bootstrap(tenors, quotes_pct) if is_par else (tenors, quotes_pct)
    maturities = np.arange(np.ceil(tenors[0]), np.floor(min(tenors[-1], knots[-1])) + 1).astype(np.int64)
    return maturities, _interpolate(knots, zeros, maturities)
