"""32 convolutions two days wide, an LSTM of 32 units, 64 dense units, and a predicted outcome for each action."""

import jax
import jax.numpy as jnp

Parameters = dict[str, tuple[jax.Array, jax.Array]]
_UNITS = 32


def initial_parameters(key: jax.Array, n_features: int) -> Parameters:
    """Glorot weights and zero biases."""
    shapes = {
        "convolution": (2 * n_features, 32),
        "lstm": (32 + _UNITS, 4 * _UNITS),
        "dense": (_UNITS, 64),
        "output": (64, 3),
    }
    draw = jax.nn.initializers.glorot_uniform()
    return {
        name: (draw(jax.random.fold_in(key, i), shape), jnp.zeros(shape[1]))
        for i, (name, shape) in enumerate(shapes.items())
    }


def predict(parameters: Parameters, windows: jax.Array) -> jax.Array:
    """(n, 3) outcomes for ``windows`` (n, days, features)."""

    def layer(name: str, x: jax.Array) -> jax.Array:
        weights, bias = parameters[name]
        return x @ weights + bias

    hidden = cell = jnp.zeros((len(windows), _UNITS))
    for day in range(windows.shape[1] - 1):
        pattern = jax.nn.relu(layer("convolution", windows[:, day : day + 2].reshape(len(windows), -1)))
        enter, forget, candidate, leave = jnp.split(layer("lstm", jnp.hstack([pattern, hidden])), 4, axis=1)
        cell = jax.nn.sigmoid(forget + 1) * cell + jax.nn.sigmoid(enter) * jnp.tanh(candidate)
        hidden = jax.nn.sigmoid(leave) * jnp.tanh(cell)
    return layer("output", jax.nn.relu(layer("dense", hidden)))
