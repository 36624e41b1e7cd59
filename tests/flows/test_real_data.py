"""Against published figures. The slower comparisons are in benchmarks/published.py."""

import pandas as pd
import pytest

from support import query, refresh, value

STUDY = """
source = "kernel_ridge"
models = ["dns_ar", "dnss_ar"]
first_origin = "2013-01"
first_scored_origin = "2015-01"
signal_scale = "fixed"
"""


@pytest.fixture(scope="session")
def real(shared, real_data):
    def build(folder):
        (folder / "paper.toml").write_text(STUDY)
        paths = [
            real_data / "published" / name for name in ("fred", "treasury", "kernel_ridge", "fred_md/2026-06-MD.csv")
        ]
        refresh(folder / "w.duckdb", *paths, study=str(folder / "paper.toml"))
        refresh(folder / "w.duckdb", study="business_cycle", skip=["build_features", "build_marts"])

    return shared("real", build) / "w.duckdb"


def test_the_linear_models_match_every_published_cell(real, real_data):
    paper = pd.read_csv(real_data.parent / "reference/yield_curve_rmse.csv")
    both = query(real, "from marts.accuracy").merge(paper, on=["model", "horizon_months", "target"])
    assert len(both) == 3 * 52
    assert max((both[f"{name}_x"] - both[f"{name}_y"]).abs().max() for name in ("rmse_pct", "relative_rmse")) < 0.015


def test_the_duration_league_matches_table_19(real):
    league = query(real, "from marts.trading_league where trade_type = 'duration'").set_index("strategy")
    for model, published in {"dns_ar": [2.277, 0.399, 1.956], "dnss_ar": [0.681, -1.490, 2.296]}.items():
        assert league.loc[model, ["annual_return_pct", "roll_down_pct", "curve_move_pct"]].tolist() == pytest.approx(
            published, abs=0.15
        )


def test_curve_fits_match_table_2(real):
    sql = """select curve_model, avg(rmse_pct) from marts.curve_fits where source = 'kernel_ridge'
        and month >= '1986-05-01' group by 1"""
    errors = dict(query(real, sql).to_numpy())
    assert [errors["dns"], errors["dnss"]] == pytest.approx([0.1140, 0.0923], abs=0.001)
    assert errors["dnss_global"] < 0.0255


def test_bootstrapped_yields_track_kernel_ridge(real):
    sql = """select max(rmse) from (select sqrt(avg((t.value_pct - k.value_pct) ^ 2)) as rmse
        from features.curve_series t join features.curve_series k using (month, series)
        where t.source = 'treasury' and k.source = 'kernel_ridge' and year(month) >= 2015 and series not like '%s'
        and length(series) < 4 group by series)"""
    assert value(real, sql) < 0.09
    assert value(real, "select newest_month from marts.freshness where source = 'treasury'") == pd.Timestamp("2026-05")


def test_the_business_cycle_matches_its_paper_and_the_new_york_fed(real, real_data):
    terms = dict(query(real, "select term, coefficient from marts.gdp_regressions where equation = 'b'").to_numpy())
    assert [terms["fed_funds"], terms["spread"]] == pytest.approx([-0.320, -0.538], abs=0.06)
    fed = pd.read_excel(real_data.parent / "reference/ny_fed_recession_probability.xls", engine="calamine")
    ours = query(
        real, "select target_month, probability from marts.recession_probability where model = 'spread_full_sample'"
    )
    both = ours.merge(fed.assign(target_month=fed["Date"].dt.to_period("M").dt.start_time))
    assert both["probability"].corr(both["Rec_prob"]) > 0.98
