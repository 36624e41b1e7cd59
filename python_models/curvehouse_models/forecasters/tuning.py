"""Choose a forest's m, the number of columns tried at a split, by recursive validation."""

import math
from collections.abc import Iterator

import pandas as pd

from curvehouse_models.curves.history import Known
from curvehouse_models.forecasters.factors import at_decays
from curvehouse_models.forecasters.forests import ForestForecaster


def validation_errors(
    model: ForestForecaster, known: Known, later: Known, horizon: int, *, seed: int
) -> Iterator[tuple[str, str, int, float]]:
    """Each response and rule, with its m and its error. ``later`` is what was known ``horizon`` months on."""
    if model.curve_model:
        later = at_decays(later, model.curve_model, known.decays)
    responses, changes = model.responses(later, horizon)
    actual = dict(zip(responses, changes[-1 - horizon], strict=True))
    for response, rule, m, predicted in model.try_split_rules(known, horizon, seed=seed):
        if math.isfinite(actual.get(response, math.nan)):
            yield response, rule, m, actual[response] - predicted


def best_split_rules(errors: pd.DataFrame) -> dict[str, str]:
    """By response, the rule with the least squared error; of two that tie, the one with the smaller m."""
    scores = (
        errors.assign(loss=errors["error"] ** 2)
        .groupby(["response", "split_rule"], as_index=False)
        .agg(loss=("loss", "mean"), m=("columns_per_split", "last"))
    )
    best = scores.sort_values(["loss", "m"]).drop_duplicates("response")
    return dict(zip(best["response"], best["split_rule"], strict=True))
