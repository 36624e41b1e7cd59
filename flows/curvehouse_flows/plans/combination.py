"""Plan the combined forecast: a fit for each origin, on its members' record up to that origin."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from curvehouse.store.results import Fit, Output
from curvehouse_flows.plans.origins import Origins
from curvehouse_flows.plans.tasks import Task, Work, reason, table, version_label
from curvehouse_flows.plans.track_record import predicted_changes
from curvehouse_models.arrays import Floats
from curvehouse_models.curves.history import MATURITIES, TARGETS, with_slopes
from curvehouse_models.forecasters.combination import COMBINED, Combination
from curvehouse_models.walk_forward import digest, realised

_COMBINATION = Combination()


def _output(members: list[str], predicted: Floats, actual: Floats, today: Floats, horizon: int) -> Output:
    n_yields = len(MATURITIES)
    weights = np.array([_COMBINATION.weights(predicted[:, i], actual[:, i], horizon) for i in range(n_yields)])
    is_forecast = np.isfinite(predicted[-1, :n_yields]).any(axis=1)
    if not is_forecast.any():
        return reason("none of its members has a forecast")
    # Slopes are differences of the combined yields, and so are their members' contributions.
    parts = np.where(is_forecast, (weights * np.nan_to_num(predicted[-1, :n_yields])).T, np.nan)
    forecast, parts = with_slopes(TARGETS, today[:n_yields] + parts.sum(axis=0)), with_slopes(TARGETS, parts)
    made = np.flatnonzero(np.isfinite(forecast))
    rows = [
        (TARGETS[i], member, weights[i, m] if i < n_yields else np.nan, parts[m, i])
        for i in made
        for m, member in enumerate(members)
    ]
    rows += [(TARGETS[i], "random_walk", max(1 - weights[i].sum(), 0), 0.0) for i in made if i < n_yields]
    return {
        "forecasts": table("target forecast_pct", [(TARGETS[i], forecast[i]) for i in made]),
        "weights": table("target member weight contribution_pct", rows),
    }


def _combine(
    members: list[str], predicted: Floats, changes: Floats, values: Floats, rows: list[int], horizon: int
) -> list[Output]:
    return [
        _output(members, predicted[: row + 1], realised(changes[: row + 1], horizon), values[row], horizon)
        for row in rows
    ]


def combination_task(origins: Origins, members: Mapping[str, list[Fit]], horizon: int) -> Task:
    """``members`` holds each member's fits at this horizon, one for each origin."""
    history, fits, record = origins.history, [], 0
    for made in zip(*members.values(), strict=True):
        version = version_label(_COMBINATION.version, _COMBINATION, [(fit.model, fit.model_version) for fit in made])
        record = digest(COMBINED, version, record, [fit.fingerprint for fit in made])
        vintage = next((fit.macro_vintage_month for fit in made if fit.macro_vintage_month is not None), None)
        is_real_time = all(fit.is_real_time for fit in made)
        fits.append(
            Fit("forecast", COMBINED, made[0].origin_month, record, version, horizon, "", vintage, is_real_time)
        )

    def prepare(missing: list[Fit]) -> Work:
        predicted = np.stack([predicted_changes(origins.inputs, history, own) for own in members.values()], axis=-1)
        rows = [fit.origin_month - history.lags.first_month for fit in missing]
        return partial(_combine, list(members), predicted, history.changes[horizon], history.values, rows, horizon)

    return Task(fits, prepare, 0.001)
