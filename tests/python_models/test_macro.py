from itertools import product

import numpy as np
import pytest
from sklearn import linear_model
from sklearn.decomposition import PCA

from curvehouse_models.arrays import lagged
from curvehouse_models.macro.benchmarks import select_and_forecast
from curvehouse_models.macro.boosting import boost_columns
from curvehouse_models.macro.cleaning import clean, impute
from curvehouse_models.macro.features import FEATURE_SETS, Blocks, maf, marx
from curvehouse_models.macro.learners import LEARNERS, folds
from curvehouse_models.macro.origin import MACRO_TARGETS, MacroForecaster, Regression, VintageTables, regressions
from curvehouse_models.walk_forward import NoForecast, Panel, realised


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_em_recovers_a_low_rank_panel_and_leaves_observed_cells_alone(rng):
    panel = rng.normal(size=(100, 2)) @ rng.normal(size=(2, 20)) + 5
    masked = np.where(rng.random(panel.shape) < 0.05, np.nan, panel)
    filled, _ = impute(masked, 2, tolerance=1e-18, iterations=500)
    np.testing.assert_allclose(filled, panel, atol=1e-5)
    assert (filled == masked)[np.isfinite(masked)].all()


def test_cleaning_drops_short_and_constant_series_and_outliers_and_gives_principal_components(rng):
    x = rng.normal(size=(100, 12))
    x[:70, 0], x[:, 1], x[50, 2] = np.nan, 3, 99
    panel = clean(x)
    assert panel.kept.tolist() == [False, False] + [True] * 10
    assert abs(panel.values[50, 0]) < 5
    scores = PCA(8).fit_transform(panel.values / panel.values.std(axis=0))
    np.testing.assert_allclose(np.abs(np.corrcoef(scores.T, panel.factors.T).diagonal(8)), 1, atol=1e-3)


def test_marx_and_maf(rng):
    np.testing.assert_allclose(marx(np.arange(1.0, 13)[:, None])[-1, 0], 12 - np.arange(12) / 2)
    x = rng.normal(size=(80, 3)).cumsum(axis=0)
    np.testing.assert_allclose(
        np.abs(maf(x)[12:, 1]), np.abs(PCA(2).fit_transform(lagged(x[:, 1], range(13))[12:])), atol=1e-9
    )


@pytest.mark.parametrize("name", FEATURE_SETS)
def test_a_late_series_costs_at_most_its_own_level_column_and_never_rows(rng, name):
    x = rng.normal(size=(100, 10))
    x[:40, 0] = np.nan
    sizes = {"F": 104, "X": 130, "MARX": 120, "MAF": 20, "Level": 9}
    labels, columns = Blocks(tuple("abcdefghij"), x, x).columns(name)
    assert len(labels) == columns.shape[1] == sum(sizes[block] for block in name.split("-"))
    assert np.isfinite(columns[12:]).all()


@pytest.mark.parametrize("n_factors", [0, 2])
def test_bic_picks_what_a_plain_search_picks(rng, n_factors):
    change, factors = rng.normal(size=200), rng.normal(size=(200, n_factors))
    own, others = lagged(change, range(12)), lagged(factors, range(12))
    labels = realised(own[:, 1] + others[:, :, 2].sum(axis=1) + rng.normal(size=200), 3)
    candidates = []
    for p, q, k in product(range(1, 13), range(1, 13), range(1, n_factors + 1) or [0]):
        x = np.column_stack([np.ones(200), own[:, :p], others[:, :k, :q].reshape(200, -1)])
        beta, rss = np.linalg.lstsq(x[11:-3], labels[11:-3])[:2]
        candidates.append((186 * np.log(rss[0] / 186) + x.shape[1] * np.log(186), x[-1] @ beta))
    assert select_and_forecast(change, factors, labels) == pytest.approx(min(candidates)[1], abs=1e-7)


def test_penalised_and_boosted_regressions_reach_their_references(rng):
    x = rng.normal(size=(120, 6))
    x = (x - x.mean(0)) / x.std(0)
    y = x @ [2, -1, 0, 0, 0, 0.3] + rng.normal(size=120)
    y /= y.std()
    share, query = np.geomspace(1, 1e-4, 50)[14], rng.normal(size=6)
    net = linear_model.ElasticNet(alpha=share * np.abs(x.T @ y).max() / 60, l1_ratio=0.5).fit(x, y)
    assert LEARNERS["elastic_net"].predict(x, y, query, (0.5, 15), seed=0) == pytest.approx(
        net.predict([query])[0], abs=1e-3
    )
    weights = np.abs(linear_model.Ridge(120 * 0.1).fit(x, y).coef_)
    lasso = linear_model.Lasso(np.geomspace(1, 1e-4, 100)[29] * np.abs((x * weights).T @ y).max() / 120).fit(
        x * weights, y
    )
    expected = lasso.predict([query * weights])[0]
    assert LEARNERS["adaptive_lasso"].predict(x, y, query, (0.1, 30), seed=0) == pytest.approx(expected, abs=1e-3)
    ols = linear_model.LinearRegression().fit(x, y).predict([query])[0]
    assert boost_columns(x.T.copy(), y, query[:, None].copy(), 500, 0.5, 6, 0)[-1, 0] == pytest.approx(ols)


@pytest.mark.parametrize("name", LEARNERS)
def test_every_tuned_learner_finds_a_signal(rng, name):
    x = rng.normal(size=(130, 6))
    y = 0.002 * (x[:, 0] + 0.3 * rng.normal(size=130))
    choice = LEARNERS[name].tune(x[:100], y[:100], "random", 1, seed=0)
    errors = y[100:] - [LEARNERS[name].predict(x[:100], y[:100], row, choice, seed=0) for row in x[100:]]
    assert errors.std() < 0.65 * y[100:].std()


def test_blocked_folds_keep_a_gap():
    splits = list(folds(100, "blocked", 6, seed=0))
    assert (sum(held for _, held in splits) == 1).all()
    assert min(np.abs(np.flatnonzero(train)[:, None] - np.flatnonzero(held)).min() for train, held in splits) == 7


@pytest.fixture
def economy(rng):
    driver = rng.normal(size=420)
    changes = np.roll(driver, 1)[:, None] + 0.3 * rng.normal(size=(420, 10))
    panel = np.hstack([changes, driver[:, None] + 0.3 * rng.normal(size=(420, 20))])
    levels = changes.cumsum(axis=0)
    averages = {h: Panel(0, MACRO_TARGETS, ((levels[h:] - levels[:-h]) / h)[..., None]) for h in (1, 24)}
    series = Panel(0, (*MACRO_TARGETS, *map(str, range(20))), np.stack([panel, panel], axis=-1))
    return VintageTables(series, averages, {})


def test_a_learner_whose_tuning_failed_makes_no_forecast(economy):
    forecaster = MacroForecaster(economy.known_at(300), seed=0)
    with pytest.raises(NoForecast, match="last tuning"):
        forecaster.forecast(Regression("linear_boosting", "F", "INDPRO", 1, False))
    assert np.isfinite(forecaster.forecast(Regression("random_forest", "F", "INDPRO", 1, False)))


class TestTheReplicationPagesBugs:
    """Its first, scoring every model on the shortest one's dates, is in test_evaluation.py."""

    def errors(self, vintage, model, horizon):
        months = range(300, 390, 3)
        forecasters = (MacroForecaster(vintage.known_at(month), seed=0) for month in months)
        forecasts = [own.forecast(Regression(model, "F", "INDPRO", horizon, False)) for own in forecasters]
        return vintage.averages[horizon].values[months, 0, 0] - forecasts

    def test_direct_and_path_average_are_one_regression_at_one_month(self):
        assert regressions("fm", "F", "INDPRO", "path_average", 1) == regressions("fm", "F", "INDPRO", "direct", 1)

    def test_a_long_direct_forecast_does_not_repeat_a_stale_average(self, economy):
        actual = economy.averages[24].values[range(300, 390, 3), 0, 0]
        assert (actual - self.errors(economy, "ar", 24)).std() < 0.3 * actual.std()

    def test_the_factor_model_does_not_collapse_to_the_autoregression(self, economy):
        assert self.errors(economy, "fm", 1).std() < 0.5 * self.errors(economy, "ar", 1).std()
