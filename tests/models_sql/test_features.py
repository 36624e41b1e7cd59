"""The feature tables against pandas, and dbt's own unit tests."""

import numpy as np
import pandas as pd
import pytest

from curvehouse.store import features
from curvehouse.store.connections import reading
from curvehouse.store.dbt import Builder
from curvehouse_models.arrays import lagged
from curvehouse_models.macro.features import marx
from curvehouse_models.walk_forward import month_index
from defaults import MATURITIES, TARGETS
from support import query


def test_dbts_unit_tests(db, tmp_path):
    results = Builder(db, tmp_path).run(["test", "--select", "test_type:unit"]).results
    assert {result.status for result in results if result.node.resource_type == "unit_test"} == {"pass"}


def test_the_default_targets_are_ten_yields_and_three_slopes(small):
    legs = query(small, "from features.series_legs where kind != 'curvature' order by sort_order")
    assert tuple(legs["series"].unique()) == TARGETS
    assert tuple(query(small, "from features.study_targets order by sort_order")["target"]) == TARGETS
    assert legs["maturity_months"][:10].tolist() == list(MATURITIES.values())


def test_forwards_are_flat_past_the_longest_maturity(small):
    zeros = query(small, "select yield_pct from marts.yields where month = '2009-06-01' order by maturity_months")[
        "yield_pct"
    ]
    monthly = np.diff(zeros * np.arange(1, 361), prepend=0)
    monthly = np.append(monthly, [monthly[-1]] * 12)
    found = query(
        small,
        "select target, forward_pct from features.curve_forwards where month = '2009-06-01' and horizon_months = 12",
    )
    expected = {name: monthly[12 : 12 + months].mean() for name, months in MATURITIES.items()}
    expected |= {"2s10s": expected["10y"] - expected["2y"]}
    assert {name: dict(found.to_numpy())[name] for name in expected} == pytest.approx(expected)


def test_macro_features_come_from_one_vintage(small, files):
    file = pd.read_csv(files / "vintages/2010-06.csv", index_col=0, skiprows=[1])
    with reading(small) as connection:
        vintage = month_index("2010-06")
        _, names, series = features.macro_series(connection, vintage)
        first, _, lags = features.macro_lags(connection, vintage)
        blocks = [features.macro_block(connection, vintage, block, names)[2] for block in ("X", "MARX")]
        targets = features.macro_targets(connection, vintage, [3], ["CPIAUCSL", "UNRATE"])[2][..., 0]
    x = pd.DataFrame(series[..., 0], columns=names)
    np.testing.assert_allclose(x["CPIAUCSL"], np.log(file["CPIAUCSL"]).diff().diff(), atol=1e-14)
    np.testing.assert_allclose(targets[:, 0], np.log(file["CPIAUCSL"]).diff(3)[3:] / 3)
    np.testing.assert_allclose(targets[:, 1], file["UNRATE"].diff(3)[3:] / 3)
    is_observed = np.isfinite(series[..., 1])
    np.testing.assert_allclose(blocks[0][is_observed], lagged(x.to_numpy(), range(13))[is_observed])
    np.testing.assert_allclose(blocks[1], marx(x.to_numpy()))
    # At the next origin, the ragged series' newest lag is its last published value.
    at_origin = dict(zip(names, lags[vintage + 1 - first], strict=True))
    assert at_origin["INDPRO"][:3].tolist() == x["INDPRO"].iloc[[-2, -3, -4]].tolist()
    assert at_origin["NONREVSL"][:3].tolist() == [x["NONREVSL"].iloc[-4]] * 3


def test_daily_features(small, files):
    rates = pd.concat([pd.read_csv(files / f"{name}.csv", index_col=0) for name in ("DGS10", "DTB3")], axis=1).dropna()
    ten, bill = rates["DGS10"], rates["DTB3"]
    expected = np.column_stack(
        [ten, bill, ten.diff(), bill.diff(), ten - bill, ten.rolling(10).std(ddof=0), ten.diff().shift(-1)]
    )
    with reading(small) as connection:
        np.testing.assert_allclose(features.daily_features(connection, "2000-01-01"), expected[9:], atol=1e-9)
