"""Plan a model's bands: a fit for each origin, on the errors realised by then."""

from functools import partial

import numpy as np

from curvehouse.store.results import Fit, Output
from curvehouse_flows.plans.origins import Origins
from curvehouse_flows.plans.tasks import Task, Work, table
from curvehouse_flows.plans.track_record import predicted_changes
from curvehouse_models.arrays import Floats
from curvehouse_models.curves.history import TARGETS
from curvehouse_models.evaluation import bands
from curvehouse_models.walk_forward import digest, realised


def _bands(errors: Floats, scale: Floats, rows: list[int], horizon: int) -> list[Output]:
    outputs: list[Output] = []
    for row in rows:
        widths = bands.half_widths(realised(errors[: row + 1], horizon), scale[: row + 1]).T
        found = [(target, *own) for target, own in zip(TARGETS, widths.tolist(), strict=True) if np.isfinite(own[0])]
        outputs.append({"bands": table("target half_width_50_pct half_width_80_pct half_width_95_pct", found)})
    return outputs


def bands_task(origins: Origins, forecasts: list[Fit], scale: Floats, horizon: int) -> Task:
    history, fits, record = origins.history, [], 0
    for fit in forecasts:
        row = fit.origin_month - history.lags.first_month
        record = digest("bands", bands.VERSION, record, fit.fingerprint, scale[row])
        fits.append(fit._replace(step="bands", fingerprint=record))

    def prepare(missing: list[Fit]) -> Work:
        errors = history.changes[horizon] - predicted_changes(origins.inputs, history, forecasts)
        return partial(_bands, errors, scale, [fit.origin_month - history.lags.first_month for fit in missing], horizon)

    return Task(fits, prepare, 0.0002)
