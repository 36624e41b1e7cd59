"""Stored forecasts as arrays beside their outcomes, for the steps that learn from past errors."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from curvehouse.store.results import Fit
from curvehouse_flows.plans.inputs import Inputs
from curvehouse_models.arrays import Floats
from curvehouse_models.curves.history import TARGETS, CurveHistory


def predicted_changes(inputs: Inputs, history: CurveHistory, fits: Sequence[Fit]) -> Floats:
    """Forecast less origin value, with the history's shape (T, targets) and NaN where there is none."""
    stored = inputs.outputs("forecasts", fits)
    rows = stored["origin_month"] - history.lags.first_month
    forecasts = np.full(history.values.shape, np.nan)
    forecasts[rows, pd.Index(TARGETS).get_indexer(pd.Index(stored["target"]))] = stored["forecast_pct"]
    return forecasts - history.values
