import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ks_2samp
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.tree import DecisionTreeRegressor

from curvehouse_models.forest import Forest, ForestSettings
from curvehouse_models.forest.splits import best_split, make_scratch, rank_columns
from curvehouse_models.forest.together import mark_cuts, tree_predictions_together
from curvehouse_models.forest.trees import follow_path, tree_predictions
from curvehouse_models.macro.boosting import boost_trees


def sample(seed, n=200, p=12):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(n + 1, p)).astype(np.float32).astype(float)
    return x[:-1], (x[:, 0] + (x[:, 1] > 0) + rng.normal(size=n + 1))[:-1], x[-1]


def plain_best_gain(x, y, weights, min_leaf):
    def squares(rows):
        return weights[rows] @ (y[rows] - np.average(y[rows], weights=weights[rows])) ** 2

    node, gains = weights > 0, [0.0]
    for column in x.T:
        for cut in np.unique(column[node]):
            left, right = node & (column <= cut), node & (column > cut)
            if min(left.sum(), right.sum()) >= min_leaf:
                gains.append(squares(node) - squares(left) - squares(right))
    return max(gains)


@given(st.integers(0, 10**6), st.integers(2, 40), st.integers(1, 19), st.integers(1, 5), st.sampled_from([0, 1, 5]))
def test_the_split_is_the_best_one_even_with_ties_and_outliers(seed, n, p, min_leaf, decimals):
    rng = np.random.default_rng(seed)
    x, y = rng.normal(size=(n, p)).round(decimals), 1e3 + rng.standard_cauchy(n)
    weights = np.bincount(rng.integers(n, size=n), minlength=n).astype(np.int32)
    rows, candidates = np.flatnonzero(weights).astype(np.uint16), np.arange(p, dtype=np.uint32)
    gain = best_split(rank_columns(x), candidates, y, weights, rows, min_leaf, make_scratch(p, n))[2]
    assert gain == pytest.approx(plain_best_gain(x, y, weights, min_leaf), rel=1e-7, abs=1e-9)


def test_one_tree_on_the_same_sample_predicts_as_scikit_learn_does():
    compared = 0
    for seed in range(40):
        x, y, query = sample(seed)
        weights = np.bincount(np.random.default_rng(seed).integers(len(y), size=len(y)), minlength=len(y)).astype(
            np.int32
        )
        trees = (DecisionTreeRegressor(min_samples_leaf=5, random_state=i).fit(x, y, weights) for i in range(6))
        answers = [tree.predict(query[None])[0] for tree in trees]
        if np.ptp(answers) < 1e-12:  # otherwise two columns tie, and chance decides
            rows, pool = np.flatnonzero(weights).astype(np.uint16), np.arange(12, dtype=np.uint32)
            ours = follow_path(
                rank_columns(x),
                y,
                query.astype(np.float32),
                weights,
                rows,
                12,
                5,
                pool,
                np.ones(1, np.uint64),
                make_scratch(12, len(y)),
            )
            assert ours == pytest.approx(answers[0])
            compared += 1
    assert compared > 30


@pytest.mark.parametrize("m", [2, 9])
def test_whole_forests_agree_within_monte_carlo_error(m):
    x, y, _ = sample(m)
    queries = np.random.default_rng(0).normal(size=(20, 12)).astype(np.float32)
    oracle = RandomForestRegressor(400, min_samples_leaf=5, max_features=m, random_state=0).fit(x, y)
    theirs = np.array([tree.predict(queries) for tree in oracle.estimators_]).T
    ours = np.array([tree_predictions(rank_columns(x), y, query, 2000, m, 5, i) for i, query in enumerate(queries)])
    z = (ours.mean(1) - theirs.mean(1)) / np.sqrt(ours.var(1) / 2000 + theirs.var(1) / 400)
    assert np.abs(z).max() < 4
    assert ours.std(1).mean() == pytest.approx(theirs.std(1).mean(), rel=0.05)
    importance = Forest(x, ForestSettings(importance_trees=4000)).importance(y, m, seed=0)
    np.testing.assert_allclose(importance, oracle.feature_importances_, atol=0.035)  # three standard errors


def many_targets(x, count):
    rng = np.random.default_rng(count)
    return 1e3 + x @ rng.normal(size=(x.shape[1], count)) + rng.standard_t(3, size=(len(x), count))


def together(columns, *arguments):
    return tree_predictions_together(columns, mark_cuts(columns), *arguments)


@pytest.mark.parametrize(("count", "decimals", "min_leaf"), [(1, 5, 5), (13, 5, 5), (16, 0, 8), (9, 1, 12)])
def test_a_tree_grown_beside_others_is_the_one_grown_alone_from_the_same_draws(count, decimals, min_leaf):
    x, _, query = sample(count)
    columns, labels, query = rank_columns(x.round(decimals)), many_targets(x, count), query.astype(np.float32)
    beside = [together(columns, labels, query, 1, 4, min_leaf, seed)[0] for seed in range(200)]
    alone = [
        [tree_predictions(columns, y.copy(), query, 1, 4, min_leaf, seed)[0] for y in labels.T] for seed in range(200)
    ]
    # The few others are small nodes that two columns part alike, where rounding picks the column.
    assert np.isclose(beside, alone, rtol=0, atol=1e-5).mean() > 0.99


def test_forests_grown_together_agree_with_scikit_learn_within_monte_carlo_error():
    x, _, query = sample(1)
    labels = many_targets(x, 13)
    ours = together(rank_columns(x), labels, query.astype(np.float32), 4000, 3, 5, 0)
    oracles = (RandomForestRegressor(200, min_samples_leaf=5, max_features=3, random_state=i) for i in range(13))
    theirs = np.array(
        [
            [tree.predict(query[None])[0] for tree in oracle.fit(x, y)]
            for oracle, y in zip(oracles, labels.T, strict=True)
        ]
    ).T
    z = (ours.mean(0) - theirs.mean(0)) / np.sqrt(ours.var(0) / 4000 + theirs.var(0) / 200)
    assert np.abs(z).max() < 4
    assert ours.std(0).mean() == pytest.approx(theirs.std(0).mean(), rel=0.05)


@pytest.mark.parametrize(("count", "m"), [(1, 3), (3, 3), (40, 2)])
def test_lanes_that_take_up_one_tree_after_another_give_the_same_spread_of_answers(count, m):
    x, _, query = sample(count)
    columns, labels, query = rank_columns(x.round(1)), many_targets(x, count), query.astype(np.float32)
    beside = together(columns, labels, query, 2000, m, 5, 0)
    for y, own in zip(labels.T, beside.T, strict=True):
        assert ks_2samp(own, tree_predictions(columns, y.copy(), query, 2000, m, 5, 1)).statistic < 0.08


@pytest.mark.parametrize(("count", "m"), [(1, 4), (13, 8)])
def test_a_forest_alone_or_among_many_varies_by_seed_as_a_mean_of_independent_trees_does(count, m):
    """Four columns hold all the signal, so that it matters a great deal which are drawn."""
    x, _, query = sample(count, n=100, p=64)
    labels, forest = many_targets(x[:, :4], count), Forest(x, ForestSettings(100))
    answers = [forest.predict_each(labels, query, [m] * count, seeds=[seed] * count) for seed in range(400)]
    trees = [tree_predictions(rank_columns(x), y.copy(), query.astype(np.float32), 2000, m, 5, 0) for y in labels.T]
    assert np.mean(np.std(answers, axis=0) / (np.std(trees, axis=1) / 10)) == pytest.approx(1, abs=0.1)


def test_each_target_gets_its_own_forest_however_they_are_grouped():
    x, _, query = sample(2)
    labels = many_targets(x, 30) + 100 * np.arange(30)
    labels[:, 7], m = 2.5, [1 if position % 10 == 0 else 12 for position in range(30)]
    forest = Forest(x, ForestSettings(2000))
    expected = [forest.predict(y, query, own, seed=1) for y, own in zip(labels.T, m, strict=True)]
    np.testing.assert_allclose(forest.predict_each(labels, query, m, seeds=range(30)), expected, atol=0.4)


def test_too_few_rows_to_split_give_the_bootstrap_mean():
    x, _, query = sample(0, n=9)
    labels, query = many_targets(x, 13), query.astype(np.float32)
    means = together(rank_columns(x), labels, query, 10_000, 3, 5, 0)
    np.testing.assert_allclose(means.mean(axis=0), labels.mean(axis=0), atol=0.1)
    np.testing.assert_allclose(means.std(axis=0), labels.std(axis=0) / np.sqrt(9), rtol=0.05)


def test_scikit_learn_can_be_the_engine():
    x, y, query = sample(0)
    expected = RandomForestRegressor(20, min_samples_leaf=5, max_features=3, random_state=7).fit(x, y).predict([query])
    assert Forest(x, ForestSettings(20, engine="sklearn")).predict(y, query, 3, seed=7) == expected[0]


def test_boosted_trees_fit_as_scikit_learn_does():
    x, y, _ = sample(3)
    expected = GradientBoostingRegressor(n_estimators=15, max_depth=3, learning_rate=0.3).fit(x, y).predict(x)
    columns = rank_columns(x)
    np.testing.assert_allclose(boost_trees(columns, y, columns.values, 15, 0.3, 12, 3, 0)[-1], expected, atol=1e-9)
