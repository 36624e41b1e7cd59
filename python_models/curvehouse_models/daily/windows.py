"""The daily study's settings and samples."""

from dataclasses import dataclass

import numpy as np

from curvehouse_models.arrays import Floats
from curvehouse_models.walk_forward import NoForecast

SAMPLERS = ("uniform", "entropy_variance", "prediction_error")
DIRECTIONS = np.array([0, 1, -1])
"""By action: neutral, up, down. An action earns its direction times the next day's change."""
WINDOW_DAYS = 5
MIN_DAYS = 100


@dataclass(frozen=True)
class Training:
    """The first four are the paper's. It states none of the rest."""

    passes: int = 30
    train_share: float = 0.7
    capacity: int = 2000
    learning_rate: float = 0.001
    batch: int = 32
    perturbation: float = 0.1
    entropy_share: float = 0.5
    error_power: float = 0.6
    version: int = 1


def make_windows(features: Floats, train_share: float) -> tuple[Floats, int]:
    """Windows (days - 4, 5, 6) of ``features`` (days, 6), scaled on the training days; and how many of them train.

    The last window has no outcome yet, so it takes no part in the split.
    """
    if len(features) < MIN_DAYS:
        raise NoForecast(f"fewer than {MIN_DAYS} days")
    n_train = int(train_share * (len(features) - WINDOW_DAYS))
    seen = features[: n_train + WINDOW_DAYS - 1]
    scaled = (features - seen.mean(axis=0)) / np.maximum(seen.std(axis=0), 1e-12)
    return np.lib.stride_tricks.sliding_window_view(scaled, WINDOW_DAYS, axis=0).transpose(0, 2, 1), n_train
