"""Training from a replay buffer.

Each pass walks through the training days. Every day the network acts, now and then at random; the day, the
action and its outcome join a first-in-first-out buffer; and one Adam step fits a batch drawn from it.
"""

from dataclasses import dataclass
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from curvehouse_models.arrays import Floats, Ints
from curvehouse_models.daily.network import Parameters, initial_parameters, predict
from curvehouse_models.daily.windows import DIRECTIONS, Training, make_windows

_FLOOR = 1e-6


def sampling_weights(
    sampling: str,
    predicted: jax.Array,
    actions: jax.Array,
    outcomes: jax.Array,
    is_filled: jax.Array,
    training: Training,
) -> jax.Array:
    """Each buffer slot's probability, up to a constant, from the network's ``predicted`` (slots, 3) outcomes."""

    def rescaled(values: jax.Array) -> jax.Array:
        low, high = values.min(where=is_filled, initial=jnp.inf), values.max(where=is_filled, initial=-jnp.inf)
        return (values - low) / jnp.maximum(high - low, 1e-30)

    if sampling == "entropy_variance":
        # Less its maximum, log 3, so that single precision can tell nearly flat softmaxes apart.
        gaps = predicted - predicted.mean(axis=1, keepdims=True)
        entropy = jnp.log1p(jnp.expm1(gaps).mean(axis=1)) - (jax.nn.softmax(gaps) * gaps).sum(axis=1)
        share = training.entropy_share
        weights = share * rescaled(entropy) + (1 - share) * rescaled(predicted.var(axis=1)) + _FLOOR
    elif sampling == "prediction_error":
        errors = outcomes - predicted[jnp.arange(len(actions)), actions]
        weights = (jnp.abs(errors) + _FLOOR) ** training.error_power
    else:
        weights = jnp.ones(len(is_filled))
    return jnp.where(is_filled, weights, 0)


def draw_slots(key: jax.Array, weights: jax.Array, count: int) -> jax.Array:
    return jax.random.choice(key, len(weights), (count,), p=weights / weights.sum())


@partial(jax.jit, static_argnames=("sampling", "training"))
def _one_pass(
    state: Any, key: jax.Array, windows: jax.Array, changes: jax.Array, sampling: str, training: Training
) -> Any:
    def loss(parameters: Parameters, days: jax.Array, actions: jax.Array, outcomes: jax.Array) -> jax.Array:
        return jnp.mean((predict(parameters, windows[days])[jnp.arange(len(days)), actions] - outcomes) ** 2)

    def step(state: Any, day: jax.Array) -> tuple[Any, tuple[jax.Array, jax.Array]]:
        parameters, moments, days, actions, count = state
        perturb, choose, sample = jax.random.split(jax.random.fold_in(key, day), 3)
        greedy = predict(parameters, windows[day][None]).argmax()
        action = jnp.where(
            jax.random.uniform(perturb) < training.perturbation, jax.random.randint(choose, (), 0, 3), greedy
        )
        slot = count % training.capacity
        days, actions = days.at[slot].set(day), actions.at[slot].set(action)
        outcomes = jnp.asarray(DIRECTIONS)[actions] * changes[days]
        # A short sample fills the buffer with repeats, and each day need be predicted only once.
        is_short = len(windows) < training.capacity
        predicted = predict(parameters, windows)[days] if is_short else predict(parameters, windows[days])
        is_filled = jnp.arange(training.capacity) <= count
        weights = sampling_weights(sampling, predicted, actions, outcomes, is_filled, training)
        batch = draw_slots(sample, weights, training.batch)
        value, gradient = jax.value_and_grad(loss)(parameters, days[batch], actions[batch], outcomes[batch])
        updates, moments = optax.adam(training.learning_rate).update(gradient, moments)
        return (optax.apply_updates(parameters, updates), moments, days, actions, count + 1), (value, outcomes[slot])

    return jax.lax.scan(step, state, jnp.arange(len(windows)))


@dataclass(frozen=True)
class Trained:
    learning_curve: Floats
    """(passes, 3): the training loss, the mean outcome while training, and the mean outcome on the test days."""
    directions: Ints
    """The final network's call on each of the last days: those of the test, and then the newest."""


def train(features: Floats, next_changes: Floats, sampling: str, training: Training, *, seed: int) -> Trained:
    """``features`` (days, 6) and ``next_changes`` (days,), whose last entry is not used."""
    windows, n_train = make_windows(features, training.train_share)
    changes = next_changes[-len(windows) :]
    seen, unseen, outcomes = map(jnp.asarray, (windows[:n_train], windows[n_train:], changes[:n_train]))
    start, key = jax.random.split(jax.random.key(seed % 2**31))
    parameters, empty = initial_parameters(start, features.shape[1]), jnp.zeros(training.capacity, int)
    state = parameters, optax.adam(training.learning_rate).init(parameters), empty, empty, jnp.zeros((), int)
    curve = []
    for number in range(training.passes):
        state, (losses, earned) = _one_pass(state, jax.random.fold_in(key, number), seen, outcomes, sampling, training)
        directions = DIRECTIONS[np.asarray(jax.jit(predict)(state[0], unseen)).argmax(axis=1)]
        curve.append([losses.mean(), earned.mean(), (directions * changes[n_train:])[:-1].mean()])
    return Trained(np.array(curve, dtype=float), directions)
