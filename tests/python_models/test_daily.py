import jax
import numpy as np
import pytest
from scipy.special import softmax
from scipy.stats import chisquare, entropy

from curvehouse_models.daily.replay import draw_slots, sampling_weights, train
from curvehouse_models.daily.windows import SAMPLERS, Training, make_windows


def test_windows_end_on_their_day_and_are_scaled_on_the_training_days_alone():
    features = np.random.default_rng(0).normal(size=(205, 6))
    windows, n_train = make_windows(features, 0.7)
    changed = np.vstack([features[: n_train + 4], 9 + features[n_train + 4 :]])
    assert (windows.shape, n_train) == ((201, 5, 6), 140)
    assert (make_windows(changed, 0.7)[0][:n_train] == windows[:n_train]).all()
    np.testing.assert_allclose(windows[-1, -1], (features[-1] - features[:144].mean(0)) / features[:144].std(0))


@pytest.mark.parametrize("sampling", SAMPLERS)
def test_each_sampler_draws_with_its_stated_probabilities(sampling):
    rng = np.random.default_rng(0)
    predicted, actions, outcomes = rng.normal(0, 0.02, (30, 3)), rng.integers(3, size=30), rng.normal(0, 0.05, 30)
    parts = entropy(softmax(predicted[:20], axis=1), axis=1), predicted[:20].var(axis=1)
    stated = {
        "uniform": np.ones(20),
        "entropy_variance": sum(0.5 * (part - part.min()) / np.ptp(part) for part in parts),
        "prediction_error": (np.abs(outcomes - predicted[range(30), actions]) + 1e-6)[:20] ** 0.6,
    }[sampling]
    weights = sampling_weights(
        sampling, *map(jax.numpy.asarray, (predicted, actions, outcomes, np.arange(30) < 20)), Training()
    )
    np.testing.assert_allclose(weights[:20] / weights.sum(), stated / stated.sum(), rtol=2e-3)
    counts = np.bincount(draw_slots(jax.random.key(0), weights, 100_000), minlength=30)
    assert not counts[20:].any()
    assert chisquare(counts[:20], 100_000 * stated / stated.sum()).pvalue > 0.001


@pytest.mark.slow
def test_the_network_learns_a_planted_signal_and_finds_none_in_noise():
    rng = np.random.default_rng(0)
    features, noise = rng.normal(size=(600, 6)), rng.normal(0, 0.05, 600)

    def t_statistic(changes):
        directions = train(features, changes, "prediction_error", Training(passes=4), seed=0).directions[:-1]
        outcomes = directions * changes[-1 - len(directions) : -1]
        return outcomes.mean() / outcomes.std() * np.sqrt(len(outcomes))

    assert t_statistic(noise + 0.05 * np.roll(features[:, 2], 1)) > 4
    assert abs(t_statistic(noise)) < 2.5
