"""Five markets: their files, conventions and calendars."""

import numpy as np
import pandas as pd
import pytest
import QuantLib
from pandas.tseries.holiday import AbstractHolidayCalendar, GoodFriday, USMemorialDay

import markets
from closes import Closes
from curvehouse.errors import CurvehouseError
from curvehouse.sources.files import find_files, read_file
from curvehouse.sources.own_curve import Conventions, OwnCurve
from curvehouse.store.loading import Loader, withdraw
from curvehouse_models.curves.calendars import find_calendar, last_market_day
from curvehouse_models.curves.zero import zero_curve
from markets import SVENSSON, weekdays

DAYS = weekdays("2021-05-20", "2021-05-28")


def load(closes, *contents, own=None, replace=False):
    loader = Loader(closes.connection, 1)
    for number, content in enumerate(contents):
        loader.load(f"{number}.csv", content, own, replace=replace)
    loader.finish()
    closes.build()
    return " ".join(loader.notes)


def quotes(closes, source):
    rows = closes.connection.execute("from features.daily_quotes where source = ?", [source]).df()
    return rows.pivot(index="quote_date", columns="maturity_months", values="yield_pct")


def complete_days(closes):
    return [day for (day,) in closes.rows("select quote_date::text from features.month_closes where is_complete")]


def desk(days):
    return ("date,2Y,10Y\n" + "".join(f"{day},4,5\n" for day in days)).encode()


def own(name="desk", **conventions):
    return OwnCurve(name, "zero", "percent", conventions=Conventions(**conventions))


def svensson_yields(b0, b1, b2, b3, t1, t2, years):
    """Continuously compounded, from the Bundesbank's discount factors."""
    first, second = (1 - np.exp(-years / t1)) / (years / t1), (1 - np.exp(-years / t2)) / (years / t2)
    annual = b0 + b1 * first + b2 * (first - np.exp(-years / t1)) + b3 * (second - np.exp(-years / t2))
    return -100 * np.log((1 + annual / 100) ** -years) / years


@pytest.fixture
def closes():
    return Closes()


def test_six_files_of_either_edition_make_one_curve_across_loads(closes):
    files = [markets.bundesbank(code, DAYS, is_english=code < "B3") for code in reversed(SVENSSON)]
    assert "lacks beta0, beta1 on 2021-05-28" in load(closes, *files[:4])
    assert quotes(closes, "germany").empty
    assert load(closes, *files[4:]) == ""
    years = np.array([0.5, *range(1, 31)])
    np.testing.assert_allclose(quotes(closes, "germany").iloc[0], svensson_yields(*SVENSSON.values(), years))
    assert complete_days(closes) == []  # Memorial Day is a working day in Frankfurt
    withdraw(closes.connection, "1", 2)
    assert quotes(closes.build(), "germany").empty


def test_monthly_parameters_are_month_ends_and_stop_at_ten_years_before_1997(closes):
    load(closes, *(markets.bundesbank(code, ["1990-01", "1990-02"]).replace(b".D.", b".M.") for code in SVENSSON))
    assert complete_days(closes) == ["1990-01-31", "1990-02-28"]
    assert quotes(closes, "germany").columns.max() == 120


@pytest.mark.parametrize(
    ("content", "source", "months", "yields"),
    [
        (markets.gilts(["2024-03-31"]), "uk", [6, 12, 120], [np.nan, 4.1, 4.6]),
        (markets.ecb_api("1Y6M", DAYS), "euro_area", [18], [2.5]),
        (markets.japan(DAYS), "japan", [12 * years for years in markets.JAPAN_TENORS], [1.25] * 14 + [np.nan]),
        (
            b"DATE,TIME PERIOD,Ten (YC.B.U2.EUR.4F.G_N_A.SV_C_YM.SR_10Y),Three (YC.B.U2.EUR.4F.G_N_A.SV_C_YM.SR_3M)\n"
            b"2024-01-02,02 Jan 2024,2.1,3.7\n",
            "euro_area",
            [3, 120],
            [3.7, 2.1],
        ),
    ],
    ids=["gilts", "ecb api", "japan", "ecb portal"],
)
def test_a_publishers_layout_is_known_by_its_content(content, source, months, yields):
    [found] = read_file("file", content, None, notes := [])
    assert (found.source, found.maturity_months.tolist(), notes) == (source, months, [])
    np.testing.assert_array_equal(found.yield_pct[0], yields)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (markets.gilts(["2024-03-31"], "implied real"), "only the one headed 'UK nominal spot curve'"),
        (markets.ecb_api("10Y", DAYS, issuers="C"), "not daily spot rates of the AAA curve"),
        (markets.bundesbank("B0", DAYS).replace(b".B0.", b".ZI."), "Svensson parameters"),
        (markets.bundesbank("T1", DAYS, value=0), "line 5.*no Svensson parameter"),
        (markets.japan(DAYS, title="Our desk"), "For your own curve"),
    ],
    ids=["real gilts", "all issuers", "other series", "zero decay", "own curve"],
)
def test_a_lookalike_is_refused(content, cause):
    with pytest.raises(CurvehouseError, match=cause):
        read_file("file", content)


@pytest.mark.parametrize(
    ("conventions", "last_day", "is_complete"),
    [
        ({}, "2021-05-28", True),
        ({}, "2024-12-30", False),
        ({"market": "germany"}, "2021-05-28", False),
        ({"market": "germany"}, "2024-12-30", True),
        ({"market": "uk"}, "2020-08-28", True),
        ({"market": "uk", "calendar": "Japan"}, "2024-12-30", True),
    ],
)
def test_a_month_closes_on_its_own_calendar(closes, conventions, last_day, is_complete):
    load(closes, desk(weekdays(f"{last_day[:8]}20", last_day)), own=own(**conventions))
    assert complete_days(closes) == ([last_day] if is_complete else [])


def test_the_us_calendar_ends_months_on_weekdays_but_for_two_holidays():
    holidays = AbstractHolidayCalendar(rules=[GoodFriday, USMemorialDay]).holidays("1971", "2080")
    days = pd.bdate_range("1971", "2079-12-31").difference(holidays).to_series()
    expected = days.groupby(days.index.to_period("M")).max().dt.date.tolist()
    calendar = find_calendar("UnitedStates.GovernmentBond")
    assert [last_market_day(calendar, day.replace(day=1)) for day in expected] == expected


@pytest.mark.parametrize("name", ["Narnia", "Date", "UnitedStates", "Germany.Paris"])
def test_an_unknown_calendar_is_refused(name):
    with pytest.raises(ValueError, match="calendar"):
        find_calendar(name)


@pytest.mark.parametrize("more_days", [slice(2, None), slice(None)], ids=["the rest", "the whole history"])
def test_stated_conventions_last_until_they_are_replaced(closes, more_days):
    def ten_years():
        return set(quotes(closes, "desk")[120].round(12))

    load(closes, desk(DAYS[:2]), own=own(market="germany"))
    load(closes, desk(DAYS[more_days]), own=own())
    assert ten_years() == {round(100 * np.log(1.05), 12)}
    assert closes.rows("select currency, coupons_per_year from features.source_conventions") == [("EUR", 1)]
    with pytest.raises(CurvehouseError, match="was loaded with --market germany"):
        load(closes, desk(DAYS), own=own(compounding="semiannual"))
    load(closes, desk(DAYS[:2]), own=own(compounding="semiannual"), replace=True)
    assert ten_years() == {round(100 * np.log(1.025**2), 12)}


def test_an_own_curve_named_like_a_market_takes_nothing_from_it(closes):
    load(closes, desk(DAYS), own=own("germany"))
    assert (complete_days(closes), set(quotes(closes, "germany")[120])) == (["2021-05-28"], {5})
    assert closes.rows("select market, currency from features.source_conventions") == [(None, None)]
    with pytest.raises(CurvehouseError, match="your own curve has that name"):
        load(closes, markets.bundesbank("B0", DAYS))


@pytest.mark.parametrize("coupons_per_year", [1, 2, 4])
def test_quantlib_prices_each_par_bond_at_100_on_the_bootstrapped_curve(coupons_per_year):
    tenors, par = np.array([12.0, 24, 60, 120]), np.array([2.0, 2.6, 3.1, 4.0])
    months, zeros = zero_curve(tenors, par, is_par=True, coupons_per_year=coupons_per_year)
    start, basis = QuantLib.Date(15, 1, 2150), QuantLib.Thirty360(QuantLib.Thirty360.BondBasis)
    # Coupons before the shortest tenor earn its par yield.
    dates = [start + QuantLib.Period(int(month), QuantLib.Months) for month in [0, *months]]
    curve = QuantLib.ZeroCurve(dates, [zeros[0] / 100, *zeros / 100], basis)
    for tenor, coupon in zip(tenors, par, strict=True):
        end = start + QuantLib.Period(int(tenor), QuantLib.Months)
        schedule = QuantLib.MakeSchedule(start, end, QuantLib.Period(12 // coupons_per_year, QuantLib.Months))
        bond = QuantLib.FixedRateBond(0, 100, schedule, [coupon / 100], basis)
        assert QuantLib.BondFunctions.cleanPrice(bond, curve, start) == pytest.approx(100, abs=1e-9)


@pytest.fixture(scope="module")
def real(real_data):
    closes = Closes()
    assert load(closes, *(data for _, data in find_files([real_data / "markets"]))) == ""
    return closes


def assert_equal_curves(found, expected):
    expected = expected.astype(float).dropna(how="all").sort_index().sort_index(axis=1)
    assert found.index.tolist() == pd.to_datetime(expected.index).tolist()
    assert found.columns.tolist() == expected.columns.tolist()
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-9)


@pytest.mark.filterwarnings("ignore:The default load_merged_cells")
def test_the_real_files_equal_an_independent_reading(real, real_data):
    folder = real_data / "markets"
    books = [
        pd.read_excel(path, "4. spot curve", header=3, index_col=0, engine="calamine") for path in folder.glob("uk/*")
    ]
    assert_equal_curves(
        quotes(real, "uk"), pd.concat(book[1:] for book in books).rename(columns=lambda years: 12 * years)
    )

    table = pd.read_csv(folder / "japan/jgbcme_all.csv", skiprows=1, index_col=0, na_values="-", parse_dates=True)
    assert_equal_curves(quotes(real, "japan"), table.rename(columns=lambda label: 12 * int(label[:-1])))

    portal = pd.read_excel(folder / "euro_area/ecb_portal_export.xlsx", header=14, index_col=0, engine="calamine")
    portal = portal.iloc[:, 1:].set_axis([120, 12, 24, 3, 36, 60, 6, 84], axis=1).drop(columns=60)
    api = pd.read_csv(folder / "euro_area/ecb_sdmx_SR_5Y.csv", index_col="TIME_PERIOD")["OBS_VALUE"]
    assert_equal_curves(quotes(real, "euro_area"), portal.join(api.rename(60), how="outer"))

    options = {"sep": ";", "decimal": ",", "na_values": ".", "skiprows": 9, "header": None, "index_col": 0}
    parameters = pd.concat([pd.read_csv(path, **options)[1] for path in sorted(folder.glob("germany/*"))], axis=1)
    years = np.array([0.5, *range(1, 31)])
    yields = svensson_yields(*parameters.to_numpy().T[..., None], years)
    assert_equal_curves(quotes(real, "germany"), pd.DataFrame(yields, parameters.index, 12 * years))


def test_german_and_euro_area_ten_year_yields_agree(real):
    difference = (quotes(real, "germany")[120] - quotes(real, "euro_area")[120]).dropna()
    assert len(difference) > 5000
    assert np.sqrt(np.mean(difference**2)) < 0.25


def test_no_real_month_is_held_but_the_one_whose_close_is_not_in_the_files(real):
    """The euro area's 5-year file runs a month past the workbook with its other tenors."""
    assert real.rows("select source, month::text from marts.held_months") == [("euro_area", "2026-03-01")]
    assert len(complete_days(real)) == 651 + 334 + 258 + 622
