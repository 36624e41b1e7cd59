"""Prices on a zero curve, and how they move with yields.

Modified duration and convexity are taken in a bond's own yield, as a dealer's screen has them. Key-rate durations
are taken in the zero curve, one stretch at a time. They add up to the effective duration, which is the response to
a parallel shift of that curve. Where the curve slopes, the two durations differ by a few percent.
"""

import numpy as np
import pandas as pd

from curvehouse_models.arrays import Floats
from curvehouse_models.portfolio.cash_flows import CashFlows
from curvehouse_models.portfolio.curve import Curve, tent_weights


def dirty_prices(flows: CashFlows, curve: Curve) -> Floats:
    return flows.by_bond(flows.amounts * curve.discount(curve.months_to(flows.dates)))


def price_and_yield(flows: CashFlows, curve: Curve, coupons_per_year: int) -> pd.DataFrame:
    """A row for each bond. A yield compounds as often as coupons are paid, and is simple in the last period."""
    prices = dirty_prices(flows, curve)
    rates = flows.internal_rates(prices, flows.years)
    weights = flows.amounts * np.exp(-rates[flows.bond] * flows.years) / prices[flows.bond]
    mean_years = flows.by_bond(weights * flows.years)
    # Simple interest is compounding once, over the time that is left.
    period_years = np.where(np.bincount(flows.bond) == 1, mean_years, 1 / coupons_per_year)
    growth = np.exp(rates * period_years)
    return pd.DataFrame(
        {
            "clean_price": prices - flows.accrued,
            "accrued": flows.accrued,
            "yield_pct": 100 * (growth - 1) / period_years,
            "modified_duration": mean_years / growth,
            "convexity": (flows.by_bond(weights * flows.years**2) + mean_years * period_years) / growth**2,
        }
    )


def key_rate_durations(flows: CashFlows, curve: Curve, key_months: Floats, coupons_per_year: int) -> Floats:
    """Durations (bonds, keys) in zero yields that compound as the bonds' yields do.

    A key's shift fades linearly to nothing at the keys beside it.
    """
    months = curve.months_to(flows.dates)
    weights = flows.amounts * curve.discount(months) / dirty_prices(flows, curve)[flows.bond]
    durations = weights * months / 12 * np.exp(-curve.zero_pct(months) / 100 / coupons_per_year)
    return np.column_stack([flows.by_bond(durations * tent) for tent in tent_weights(key_months, months)])
