"""The marts of macro data and fitted curves."""

import pandas as pd
import pytest

from curvehouse_models.curves.svensson import loadings
from mart_checks import assert_matches, later, rms, rows
from support import assert_same


def test_the_macro_mart_shows_what_the_models_read(small):
    assert_same(*(rows(small, f"from {table} order by all") for table in ("marts.macro", "features.macro_transformed")))


def test_macro_revisions_are_each_series_largest_of_the_last_year(demo):
    newest = "select distinct vintage_month from marts.macro order by 1 desc limit 2"
    panel = rows(demo, f"from marts.macro where vintage_month in ({newest})")
    vintages = panel.pivot(index="month", columns=["vintage_month", "series"], values="transformed_value")
    older, newer = sorted(panel["vintage_month"].unique())
    before, after = vintages[older].dropna(how="all"), vintages[newer]
    shared_months = panel.loc[panel["vintage_month"] == older].groupby("series")["month"].max()
    expected = {}
    for series, last_month in shared_months.items():
        sizes = ((after[series] - before[series]) / after[series][:last_month].std())[later(newer, -13) :]
        if sizes.abs().max() > 0:
            month = sizes.abs()[::-1].idxmax()
            expected[series, month] = [before.at[month, series], after.at[month, series], sizes[month]]
    expected = pd.DataFrame(expected, index=["previous_value", "revised_value", "revision_sd"]).T
    assert_matches(demo, "from marts.macro_revisions", expected.rename_axis(["series", "month"]))


def test_a_fitted_curve_misses_its_months_yields_by_its_stated_error(demo):
    fit = rows(demo, "from marts.curve_fits where curve_model = 'dnss' and month = '2016-06-01'").iloc[0]
    key_maturities = "(3, 6, 12, 18, 24, 36, 60, 120, 240, 360)"
    curve = rows(demo, f"from marts.yields where month = '2016-06-01' and maturity_months in {key_maturities}")
    factors = loadings(curve["maturity_months"].to_numpy(float), fit[["lambda1", "lambda2"]].to_numpy(float))
    fitted = factors @ fit[["beta0", "beta1", "beta2", "beta3"]].to_numpy(float)
    assert fit["rmse_pct"] == pytest.approx(rms(fitted - curve["yield_pct"]))
