"""The next day's direction of the 10-year yield: a CNN-LSTM trained from a replay buffer.

``windows`` needs only NumPy. ``network`` and ``replay`` need the optional jax and optax.
"""
