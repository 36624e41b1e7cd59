from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest
import QuantLib as ql

from curvehouse.sources.files import read_file
from curvehouse_models.curves.zero import zero_curve
from curvehouse_models.portfolio.conventions import Conventions
from curvehouse_models.portfolio.curve import Curve
from curvehouse_models.portfolio.returns import Draws, tail_losses
from curvehouse_models.portfolio.tables import KEY_MONTHS, TOTAL, Positions, unpriced_reasons

US = Conventions("UnitedStates.GovernmentBond", 2, "actual/actual", 1, 0)
UK = Conventions("UnitedKingdom.Exchange", 2, "actual/actual", 1, 7)
GERMANY = Conventions("TARGET", 1, "actual/actual", 2, 0)
JAPAN = Conventions("Japan", 2, "actual/365 no leap", 1, 0)
TENORS = np.array([1.0, 3, 6, 12, 24, 36, 60, 84, 120, 240, 360])
QUOTES = np.array([3.6, 3.8, 3.9, 4.0, 4.1, 4.15, 4.2, 4.3, 4.4, 4.9, 4.85])
DAY = date(2026, 6, 25)
HORIZON = date(2027, 7, 1)
BONDS = [
    (0, "2026-09-10"), (4, "2026-11-30"), (0, "2027-06-10"), (4.25, "2027-02-28"), (1.125, "2028-02-29"),
    (3, "2028-02-28"), (3.75, "2029-08-31"), (3.75, "2029-08-30"), (4.625, "2031-04-30"), (4.5, "2034-07-01"),
    (2, "2035-06-25"), (0, "2045-05-15"), (2.5, "2046-02-15"), (5, "2056-05-15"),
]  # fmt: skip


def par_curve(day=DAY, tenors=TENORS, quotes=QUOTES):
    return Curve(day, *zero_curve(tenors, quotes, is_par=True))


def positions(bonds=BONDS, curve=None, conventions=US, par=100.0):
    table = pd.DataFrame(bonds, columns=["coupon_pct", "maturity_date"], index=range(1, len(bonds) + 1))
    table = table.astype({"coupon_pct": float, "maturity_date": "datetime64[s]"}).assign(par=par)
    return Positions(table, curve or par_curve(), conventions)


def month_starts(count=13):
    return np.arange(np.datetime64("2026-07"), np.datetime64("2026-07") + count).astype("datetime64[D]")


def random_draws(n_paths):
    steps = np.random.default_rng(0).normal(0, 0.2, (n_paths, 13, 1 + len(KEY_MONTHS)))
    return Draws(month_starts(), KEY_MONTHS, (steps[..., :1] + 0.3 * steps[..., 1:]).cumsum(axis=1))


def quantlib_bond(coupon, maturity, conventions=US):
    schedule = ql.Schedule(
        ql.Date(1, 1, 2020), ql.DateParser.parseISO(maturity), ql.Period(conventions.coupons_per_year),
        ql.NullCalendar(), ql.Unadjusted, ql.Unadjusted, ql.DateGeneration.Backward, True,
    )  # fmt: skip
    return ql.FixedRateBond(
        0, 100, schedule, [coupon / 100], ql.ActualActual(ql.ActualActual.ISMA), ql.Unadjusted,
        # QuantLib's ex-coupon date is the first day of settlement without the coupon.
        exCouponPeriod=ql.Period(6, ql.Days) if conventions is UK else ql.Period(),
        exCouponCalendar=ql.UnitedKingdom(ql.UnitedKingdom.Exchange),
    )  # fmt: skip


def quantlib_curve(curve, bump=lambda months: 0):
    """The same curve day by day, with its semiannual zero yields moved by ``bump``."""
    days = np.datetime64(curve.settlement_date) + np.arange(31 * 366)
    months = curve.months_to(days)
    growth = np.exp(curve.zero_pct(months) / 200) + bump(months) / 2
    first = ql.Date.from_date(curve.settlement_date)
    return ql.DiscountCurve([first + i for i in range(len(days))], list(growth ** (-months / 6)), ql.Actual365Fixed())


@pytest.mark.parametrize("conventions", [US, UK, GERMANY], ids=["us", "uk", "germany"])
@pytest.mark.parametrize("day", [DAY, date(2026, 8, 31), date(2026, 8, 20), date(2024, 2, 29)], ids=str)
def test_prices_yields_and_durations_agree_with_quantlib(conventions, day):
    curve, settlement = par_curve(day), ql.Date.from_date(day)
    bonds = [bond for bond in BONDS if bond[1] < str(curve.last_date)]
    ours, discounting = positions(bonds, curve, conventions).prices(), quantlib_curve(curve)
    for (coupon, maturity), row in zip(bonds, ours.itertuples(), strict=False):
        bond = quantlib_bond(coupon, maturity, conventions)
        clean = ql.BondFunctions.cleanPrice(bond, discounting, settlement)
        is_last_period = ql.BondFunctions.accrualEndDate(bond, settlement) == bond.maturityDate()
        basis = (
            ql.Actual365Fixed() if is_last_period and coupon == 0 else bond.dayCounter(),
            ql.Simple if is_last_period else ql.Compounded,
            conventions.coupons_per_year,
        )
        found = ql.BondFunctions.bondYield(bond, ql.BondPrice(clean, ql.BondPrice.Clean), *basis, settlement, 1e-13)
        rate = ql.InterestRate(found, *basis)
        expected = (
            clean,
            bond.accruedAmount(settlement),
            100 * found,
            ql.BondFunctions.duration(bond, rate, ql.Duration.Modified, settlement),
            ql.BondFunctions.convexity(bond, rate, settlement),
        )
        got = (row.clean_price, row.accrued, row.yield_pct, row.modified_duration, row.convexity)
        assert got == pytest.approx(expected, abs=1e-7), maturity


def test_settlement_follows_each_market():
    friday = date(2026, 5, 22)  # Monday is a holiday in the United States and Britain
    assert [market.settlement_date(friday).day for market in (US, UK, GERMANY, JAPAN)] == [26, 26, 26, 25]


def test_japanese_interest_accrues_without_the_leap_day():
    row = positions([(2, "2030-06-20")], par_curve(date(2028, 3, 20)), JAPAN).prices().loc[1]
    assert row["accrued"] == pytest.approx(2 * 90 / 365)


def par_bond_errors(day, tenors, quotes):
    """Bills are bought at the price that their quoted yield gives, and so come to 100 too."""
    start, months = ql.Date.from_date(day), tenors.astype(int).tolist()
    ends = [ql.NullCalendar().advance(start, month, ql.Months, ql.Unadjusted, True) for month in months]
    bonds = [(quote * (month >= 6), end.ISO()) for quote, month, end in zip(quotes, months, ends, strict=True)]
    prices = positions(bonds, par_curve(day, tenors, quotes)).prices()["clean_price"].to_numpy()[:-1]
    return prices * np.where(tenors < 6, 1 + quotes * [end - start for end in ends] / 36500, 1) - 100


def test_par_bonds_reprice_to_100():
    days = [date(2027, 8, 1) + timedelta(days) for days in (*range(0, 366, 23), 30, 211, 212)]
    assert max(np.abs(par_bond_errors(day, TENORS, QUOTES)).max() for day in days) < 0.02


def test_par_bonds_reprice_to_100_on_the_treasurys_month_end_curves(real_data):
    errors = []
    for path in sorted((real_data / "published/treasury").glob("*.csv")):
        [quotes] = read_file(path.name, path.read_bytes())
        days = pd.DataFrame(quotes.yield_pct, pd.DatetimeIndex(quotes.dates), quotes.maturity_months)[TENORS]
        for day, curve in days.groupby(days.index.month).tail(1).dropna().iterrows():
            errors.append(par_bond_errors(US.settlement_date(day.date()), TENORS, curve.to_numpy()))
    assert len(errors) > 100
    assert np.abs(errors).max() < 0.02


def test_a_bond_that_end_of_month_rules_shorten_is_off_par_by_those_days_interest():
    """Six months from 29 August is the end of February, and that bond's period starts on 31 August."""
    assert np.abs(par_bond_errors(date(2027, 8, 29), TENORS, QUOTES)).max() < 2 * QUOTES.max() / 365


def test_key_rate_durations_are_quantlibs_bumped_prices_and_sum_to_the_duration():
    curve, settlement, held = par_curve(), ql.Date.from_date(DAY), positions()
    bonds = [quantlib_bond(*bond) for bond in BONDS]

    def duration(shape):
        bumped = [quantlib_curve(curve, lambda months, size=size: size * shape(months)) for size in (-1e-6, 1e-6)]
        down, up = (np.array([ql.CashFlows.npv(b.cashflows(), c, False, settlement) for b in bonds]) for c in bumped)
        return (down - up) / (down + up) / 1e-6

    keys, prices = held.key_rates()["key_rate_duration"], held.prices()
    ten_year = duration(lambda months: np.interp(months, [84, 120, 240], [0, 1, 0]))
    assert keys[120].drop(TOTAL).to_numpy() == pytest.approx(ten_year, abs=1e-6)
    assert keys.groupby("line").sum().drop(TOTAL).to_numpy() == pytest.approx(duration(np.ones_like), abs=1e-6)
    assert keys.xs(TOTAL, level="line").sum() == pytest.approx(prices.loc[TOTAL, "effective_duration"])
    assert prices["effective_duration"].to_numpy() == pytest.approx(prices["modified_duration"], rel=0.03)


@pytest.mark.parametrize("horizon", [date(2026, 9, 10), HORIZON], ids=str)
def test_under_the_forwards_every_bond_earns_the_cash_rate(horizon):
    bill = positions([(0, str(horizon))]).prices().loc[1, "clean_price"]
    returns = positions().curve_returns(horizon)
    assert returns[["forward_return_pct", "cash_return_pct"]].to_numpy() == pytest.approx(100 * (100 / bill - 1))


def test_drawing_the_forward_curve_also_earns_the_cash_rate():
    curve, maturities = par_curve(), np.arange(0.25, 361, 0.25)
    ahead = curve.months_to(month_starts())[:, None]
    forwards = 1200 * np.log(curve.discount(ahead) / curve.discount(ahead + maturities)) / maturities
    draws = Draws(month_starts(), maturities, (forwards - curve.zero_pct(maturities))[None])
    drawn = positions().drawn_returns(HORIZON, draws)["expected_return_pct"].to_numpy()
    assert drawn == pytest.approx(positions().curve_returns(HORIZON)["cash_return_pct"], abs=0.005)


def test_a_flat_curve_has_no_roll_down_and_a_strip_rolls_down_a_sloping_one():
    flat = positions(curve=Curve(DAY, np.array([1.0, 360]), np.array([4.0, 4]))).curve_returns(date(2027, 6, 25))
    assert flat["roll_down_pct"].to_numpy() == pytest.approx(0, abs=1e-9)
    assert flat["carry_pct"].to_numpy() == pytest.approx(100 * np.expm1(0.04))
    sloping = Curve(DAY, np.array([0.0, 120]), np.array([3.0, 5]))
    strip = positions([(0, "2036-06-25")], sloping).curve_returns(date(2027, 6, 25)).loc[1]
    assert strip["carry_pct"] == pytest.approx(100 * np.expm1(0.05))
    assert strip["no_change_return_pct"] == pytest.approx(100 * np.expm1(10 * 0.05 - 9 * 0.048))


def test_repricing_on_draws_matches_a_plain_loop():
    curve, draws = par_curve(), random_draws(103)
    gains = positions().gains(HORIZON, draws)
    drawn_months = [0, *curve.months_to(draws.settlement_dates)]
    for path in (0, 102):
        for column, bond in enumerate(BONDS):
            flows = [(flow.date().ISO(), flow.amount()) for flow in quantlib_bond(*bond).cashflows()]
            dates, amounts = zip(*(flow for flow in flows if flow[0] > str(DAY)), strict=True)
            gain = 0
            for months, amount in zip(curve.months_to(np.array(dates, "datetime64[D]")), amounts, strict=True):
                left = months - drawn_months[-1]
                by_date = [0, *(np.interp(abs(left), KEY_MONTHS, row) for row in draws.change_pct[path])]
                rate = curve.zero_pct(abs(left)) + np.interp(months, drawn_months, by_date)
                gain += amount * (np.exp(-rate * left / 1200) - curve.discount(months))
            assert gains[path, column] == pytest.approx(gain, abs=1e-9)


def test_the_tail_is_the_worst_twentieth():
    assert tail_losses(np.random.default_rng(0).permutation(np.arange(-99.0, 101))) == (90, 94.5)


def test_a_short_position_loses_in_the_other_tail_and_a_hedged_book_has_no_risk():
    book, draws = positions([(4, "2036-05-15")] * 2, par=[1e6, -1e6]), random_draws(200)
    gains, risk, prices = book.gains(HORIZON, draws), book.drawn_returns(HORIZON, draws), book.prices()
    assert list(risk["var_95"]) == pytest.approx([-np.sort(gains[:, 0])[9], np.sort(gains[:, 0])[-10], 0])
    assert risk.loc[2, "expected_return_pct"] == -risk.loc[1, "expected_return_pct"]
    assert list(np.sign(prices["dv01"])) == [1, -1, 0]
    assert np.isnan([prices.loc[TOTAL, "modified_duration"], risk.loc[TOTAL, "var_95_pct"]]).all()


def test_what_the_curve_cannot_price_is_named():
    rows = [
        ("2030-01-31", "USD", "treasury", None),
        ("2056-08-15", None, None, None),
        ("2026-06-25", None, None, None),
        ("2066-06-25", None, None, None),
        ("2030-01-31", "GBP", None, None),
        ("2030-01-31", None, "uk", None),
        (None, None, None, "no maturity date"),
    ]
    holdings = pd.DataFrame(rows, columns=["maturity_date", "currency", "market", "unpriced_reason"], dtype="string")
    reasons = unpriced_reasons(holdings.astype({"maturity_date": "datetime64[s]"}), par_curve(), "treasury", "USD")
    assert list(reasons.fillna("")) == [
        "",
        "",
        "matured by settlement on 2026-06-25",
        "matures after 2057-06-25, where the curve ends",
        "in GBP, and the curve is in USD",
        "belongs to the market uk, and not to treasury",
        "no maturity date",
    ]
