import numpy as np
import pandas as pd
import pytest
from statsmodels.tsa.api import VAR

from curvehouse_models.affine.acm import term_premia
from curvehouse_models.curves.zero import zero_curve
from curvehouse_models.walk_forward import NoForecast

N = np.arange(1, 121)
PRICING_ROOTS = np.array([0.995, 0.96, 0.9, 0.8, 0.6])
TRUE_ROOTS = np.array([0.95, 0.93, 0.85, 0.8, 0.5])
PRICING_DRIFT, SHOCK, MEAN_RATE = 2e-5, 2e-4, 0.004


def priced(x, roots, drift):
    """Yields in percent, in closed form, when independent states add to the short rate."""
    sums = (1 - roots ** np.arange(121)[:, None]) / (1 - roots)
    constants = np.cumsum((drift * sums - 0.5 * (SHOCK * sums) ** 2).sum(axis=1))[:-1]
    return 1200 * (MEAN_RATE + (constants + x @ sums[1:].T) / N)


def economy(months, n_states=5, true_roots=TRUE_ROOTS):
    """Its yields and its true premia."""
    x, roots = np.random.default_rng(0).normal(0, SHOCK, (months, n_states)), true_roots[:n_states]
    for t in range(1, months):
        x[t] += roots * x[t - 1]
    yields = priced(x, PRICING_ROOTS[:n_states], PRICING_DRIFT)
    return yields, yields - priced(x, roots, 0)


@pytest.mark.parametrize("n_states", [3, 5])
def test_a_long_simulation_gives_back_its_premia(n_states):
    yields, truth = economy(50_000, n_states)
    errors = term_premia(yields) - truth
    assert truth[:, -1].mean() > 1
    assert np.sqrt((errors**2).mean(axis=0)).max() < 0.06


def test_the_premium_is_the_yield_less_the_rates_that_statsmodels_expects():
    yields, _ = economy(400)
    rates = yields[:, [0, 5, 23, 59, 119]]  # any five span the factors
    var = VAR(rates - rates.mean(axis=0)).fit(1, trend="n")
    expected = rates[:, 0].mean() + np.r_[var.endog[-1, 0], var.forecast(var.endog[-1:], 119)[:, 0]]
    covariance = var.resid.T @ var.resid / 399
    responses = np.cumsum(var.ma_rep(118)[:, 0], axis=0)
    convexity = np.r_[0, np.cumsum(0.5 * ((responses @ covariance) * responses).sum(axis=1))] / 1200
    neutral = (np.cumsum(expected) - convexity) / N
    np.testing.assert_allclose(term_premia(yields)[-1], yields[-1] - neutral, atol=0.02)


def test_no_change_is_measured_across_a_gap():
    yields, _ = economy(400)
    first, gap, second = yields[:200], np.full((3, 120), np.nan), yields[200:]
    in_order, swapped = term_premia(np.vstack([first, gap, second])), term_premia(np.vstack([second, gap, first]))
    assert np.isnan(in_order[200:203]).all()
    np.testing.assert_allclose(in_order[:200], swapped[203:], atol=1e-6, equal_nan=False)


def test_the_shortest_yield_stands_in_for_missing_bills():
    yields, _ = economy(400)
    without, flat = yields.copy(), yields.copy()
    without[:50, :2], flat[:50, :2] = np.nan, yields[:50, 2:3]
    np.testing.assert_allclose(term_premia(without), term_premia(flat), equal_nan=False)
    assert np.isnan(without[:50, :2]).all()


@pytest.mark.parametrize(
    ("missing", "reason"),
    [
        (np.s_[:, 84:], "does not cover"),
        (np.s_[:, :12], "does not cover"),
        (np.s_[-1], "does not cover"),
        (np.s_[:-120], "fewer than 120"),
        (np.s_[::2], "fewer than 120"),
    ],
)
def test_too_little_data_is_refused(missing, reason):
    yields, _ = economy(400)
    yields[missing] = np.nan
    with pytest.raises(NoForecast, match=reason):
        term_premia(yields)


def test_estimates_that_mean_nothing_are_refused():
    with pytest.raises(NoForecast, match="without limit"):
        term_premia(economy(200, true_roots=np.array([1.03, 0.9, 0.8, 0.7, 0.5]))[0])
    yields, _ = economy(400)
    yields[-1, 99] += 2
    with pytest.raises(NoForecast, match="misprices"):
        term_premia(yields)
    with pytest.raises(NoForecast, match="never moves"):
        term_premia(np.full((200, 120), 3.1))


def test_the_ten_year_premium_follows_the_new_york_feds(real_data):
    tenors = {"1MO": 1, "3MO": 3, "6MO": 6, "1": 12, "2": 24, "3": 36, "5": 60, "7": 84, "10": 120}
    files = {months: real_data / f"published/fred/DGS{name}.csv" for name, months in tenors.items()}
    days = pd.DataFrame(
        {
            months: pd.read_csv(file, index_col=0, parse_dates=True, na_values=".").iloc[:, 0]
            for months, file in files.items()
        }
    )
    quotes = days.dropna(subset=120).resample("MS").last(skipna=False)
    yields = np.full((len(quotes), 120), np.nan)
    for row, (_, month) in enumerate(quotes.iterrows()):
        quoted = month.dropna()
        maturities, zeros = zero_curve(quoted.index.to_numpy(float), quoted.to_numpy(), is_par=True)
        yields[row, maturities - 1] = zeros
    fed = pd.read_csv(
        real_data.parent / "reference/ny_fed_term_premium.csv", index_col=0, parse_dates=True, date_format="%d-%b-%Y"
    )
    theirs = fed["ACMTP10"].resample("MS").last()["2000":]
    ours = pd.Series(term_premia(yields)[:, -1], quotes.index)[theirs.index]
    assert (ours - theirs).abs().mean(skipna=False) < 0.35
    assert ours.corr(theirs) > 0.95
