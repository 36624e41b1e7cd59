"""The marts that score yield forecasts, against pandas."""

import numpy as np
import pandas as pd
import pytest

from curvehouse_models.evaluation.comparison import diebold_mariano
from mart_checks import CELL, LIVE, assert_matches, rows
from support import value


@pytest.fixture(scope="module")
def scored(demo):
    scored = rows(
        demo,
        f"""from marts.forecasts where {LIVE} and origin_month >= '2015-01-01' and actual_pct is not null
        order by origin_month""",
    )
    return scored.assign(
        loss=(scored["actual_pct"] - scored["forecast_pct"]) ** 2,
        walk_loss=(scored["actual_pct"] - scored["origin_pct"]) ** 2,
    )


def accuracy(groups):
    rmse, walk = groups["loss"].mean() ** 0.5, groups["walk_loss"].mean() ** 0.5
    return pd.DataFrame(
        {"n_forecasts": groups.size(), "rmse_pct": rmse, "random_walk_rmse_pct": walk, "relative_rmse": rmse / walk}
    )


def test_accuracy(demo, scored):
    assert_matches(demo, f"from marts.accuracy where {LIVE}", accuracy(scored.groupby(CELL)))
    cell = scored.query("model == 'dns_ar' and target == '5y'")
    found = value(demo, f"select dm_p_value from marts.accuracy where {LIVE} and model = 'dns_ar' and target = '5y'")
    assert found == pytest.approx(diebold_mariano((cell["walk_loss"] - cell["loss"]).to_numpy(), 3).p_value)


def test_accuracy_by_period(demo, scored):
    years = scored.assign(period=scored["origin_month"].dt.strftime("%Y"))
    periods = pd.concat([years, scored.assign(period="2015-2017")]).groupby([*CELL, "period"])
    assert_matches(demo, f"from marts.accuracy_by_period where {LIVE} and period >= '2015'", accuracy(periods))
    eras = rows(
        demo, f"select distinct model, period from marts.accuracy_by_period where {LIVE} and period like '%-2014'"
    )
    assert {name: dict(eras.to_numpy())[name] for name in ("combined", "dns_ar")} == {
        "combined": "2002-2014",
        "dns_ar": "2010-2014",
    }


def test_the_record_against_the_forwards_is_that_of_the_model_forward(demo, scored):
    rmse = (scored.groupby(["model", "target"])["loss"].mean() ** 0.5).unstack("model")
    expected = pd.DataFrame(
        {"forward_rmse_pct": rmse["forward"], "relative_rmse_to_forward": rmse["combined"] / rmse["forward"]}
    )
    for mart in ("accuracy", "outlook", "accuracy_by_period"):
        period = "and period = '2015-2017'" if mart == "accuracy_by_period" else ""
        assert_matches(demo, f"from marts.{mart} where {LIVE} and model = 'combined' {period}", expected)


def test_cumulative_loss(demo, scored):
    sums = scored.set_index([*CELL, "origin_month"]).groupby(CELL)[["loss", "walk_loss"]].cumsum()
    expected = pd.DataFrame(
        {
            "cumulative_gain": sums["walk_loss"] - sums["loss"],
            "relative_rmse": np.sqrt(sums["loss"] / sums["walk_loss"]),
        }
    )
    assert_matches(demo, f"from marts.cumulative_loss where {LIVE}", expected)


def test_band_coverage(demo, scored):
    bands = rows(demo, f"from marts.forecast_bands where {LIVE} and lower_pct is not null")
    both = scored.merge(bands, on=[*CELL, "origin_month"])
    width = both["upper_pct"] - both["lower_pct"]
    miss = (both["actual_pct"] - both["actual_pct"].clip(both["lower_pct"], both["upper_pct"])).abs()
    scores = {
        "actual_coverage": miss == 0,
        "mean_width_pct": width,
        "interval_score_pct": width + 2 * miss / (1 - both["coverage"]),
    }
    expected = both.assign(**scores).groupby([*CELL, "coverage"])[list(scores)].mean()
    assert_matches(demo, f"from marts.band_coverage where {LIVE}", expected)

    score = expected["interval_score_pct"]
    no_change = score.xs("random_walk", level="model").reindex(score.index.droplevel("model"))
    by_period = expected.assign(relative_interval_score=score / no_change.to_numpy())
    assert_matches(demo, f"from marts.band_coverage_by_period where {LIVE} and period = '2015-2017'", by_period)


@pytest.mark.parametrize(
    ("mart", "model", "benchmark"),
    [
        ("model_comparisons", "dns_ar", "random_walk"),
        ("macro_vs_no_macro", "direct_rf_x", "direct_rf"),
        ("factor_vs_direct", "dnss_ar", "direct_rf"),
    ],
)
def test_a_pair_of_models_is_compared_on_the_same_origins(demo, scored, mart, model, benchmark):
    losses = scored.pivot(index=["target", "origin_month"], columns="model", values="loss")[[model, benchmark]].dropna()
    targets = losses.groupby("target")
    gains = (losses[benchmark] - losses[model]).groupby("target")
    expected = pd.DataFrame(
        {
            "n_forecasts": targets.size(),
            "relative_rmse": np.sqrt(targets[model].sum() / targets[benchmark].sum()),
            "dm_p_value": gains.agg(lambda gain: diebold_mariano(gain.to_numpy(), 3).p_value),
        }
    )
    assert_matches(
        demo, f"from marts.{mart} where {LIVE} and model = '{model}' and benchmark = '{benchmark}'", expected
    )


def test_the_confidence_set_is_surest_of_the_model_with_the_least_loss(demo, scored):
    sets = rows(demo, f"from marts.model_confidence_set where {LIVE}")
    sets = sets.merge(scored.groupby(CELL)["loss"].mean().reset_index())
    assert sets.loc[sets.groupby("target")["loss"].idxmin(), "mcs_p_value"].unique().tolist() == [1]
    assert sets["is_in_90_set"].tolist() == (sets["mcs_p_value"] >= 0.10).tolist()
    assert sets["is_in_75_set"].tolist() == (sets["mcs_p_value"] >= 0.25).tolist()


def test_importances_are_shares_over_the_scored_origins(demo):
    where = f"{LIVE} and model = 'direct_rf_x' and response = '2y'"
    shares = rows(
        demo,
        f"""select series, share::double as share from results.fits join results.importances using (fingerprint)
        where {where} and origin_month >= '2015-01-01'""",
    )
    by_series = (100 * shares.groupby("series")["share"].sum() / shares["share"].sum()).rename("share_pct")
    assert_matches(demo, f"from marts.importance_by_series where {where}", by_series)

    groups = rows(demo, "from features.macro_groups").set_index("series")["macro_group"].reindex(by_series.index)
    is_macro = by_series.index.isin(rows(demo, "select distinct series from marts.macro")["series"])
    by_group = by_series.groupby(groups.fillna("other macro").where(is_macro, "yields").rename("series_group")).sum()
    assert_matches(demo, f"from marts.importance_by_group where {where}", by_group)

    split = rows(demo, f"select macro_share_pct, yields_share_pct from marts.importance_macro_vs_yields where {where}")
    assert split.iloc[0].tolist() == pytest.approx([by_series[is_macro].sum(), by_series[~is_macro].sum()])
