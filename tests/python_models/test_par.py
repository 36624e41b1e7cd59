import numpy as np
import pytest

from curvehouse_models.curves.par import log_prices, par_yields, payment_months
from curvehouse_models.curves.zero import zero_curve

MONTHS = np.arange(1, 385)
CURVE = 3 + 2 * (1 - np.exp(-MONTHS / 60))


def test_a_bootstrapped_curve_gives_its_quotes_back():
    tenors, quotes = [1, 3, 6, 12, 24, 60, 120, 360], np.array([3.66, 3.85, 3.95, 3.99, 4.11, 4.17, 4.41, 4.86])
    _, zeros = zero_curve(np.array(tenors, dtype=float), quotes, is_par=True)
    assert par_yields(zeros[payment_months(tenors, 2) - 1], tenors, 2) == pytest.approx(quotes, abs=1e-12)


@pytest.mark.parametrize("coupons_per_year", [1, 2, 4])
@pytest.mark.parametrize("maturity", [3, 9, 18, 120])
def test_a_bond_with_the_par_coupon_costs_100(maturity, coupons_per_year):
    [coupon] = par_yields(CURVE[payment_months([maturity], coupons_per_year) - 1], [maturity], coupons_per_year)
    price, month = 100 * np.exp(-CURVE[maturity - 1] * maturity / 1200), maturity
    while month > 0:
        price += coupon * min(month / 12, 1 / coupons_per_year) * np.exp(-CURVE[month - 1] * month / 1200)
        month -= 12 // coupons_per_year
    assert price == pytest.approx(100, abs=1e-10)


def test_a_short_curve_is_extended_by_its_first_yield_and_its_last_forward_rate():
    prices = log_prices(np.where((MONTHS >= 12) & (MONTHS <= 120), CURVE, np.nan))
    rates = -1200 * np.diff(prices)[[0, 5, 119, 120, 300]]
    assert rates[:2] == pytest.approx(CURVE[11])
    assert rates[2:] == pytest.approx(120 * CURVE[119] - 119 * CURVE[118])
    assert np.isnan(log_prices(np.full(384, np.nan))).all()
