"""A model's bands: a fit for each origin, on the errors realised by then."""

import numpy as np

from curvehouse.store.results import Output
from curvehouse_flows.engine.methods import Inputs, Method
from curvehouse_flows.engine.records import Record
from curvehouse_flows.engine.snapshots import Snapshot
from curvehouse_flows.engine.tasks import Task, table
from curvehouse_flows.engine.walk import walk
from curvehouse_flows.studies.curve.origins import Origins
from curvehouse_models.arrays import Floats
from curvehouse_models.evaluation import bands
from curvehouse_models.evaluation.outcomes import Outcomes


def _bands(*, outcomes: Outcomes, forecasts: Floats) -> Output:
    widths = bands.half_widths(outcomes.errors(forecasts), bands.volatility(outcomes.values)).T.tolist()
    rows = [(target, *own) for target, own in zip(outcomes.targets, widths, strict=True) if np.isfinite(own[0])]
    return {"bands": table("target half_width_50_pct half_width_80_pct half_width_95_pct", rows)}


def band_tasks(origins: Origins, record: Record) -> list[Task]:
    if not record.fits:
        return []
    first, months = record.fits[0], {fit.origin_month for fit in record.fits}

    def inputs(snapshot: Snapshot) -> Inputs:
        outcomes = origins.curve_at(snapshot).outcomes(first.horizon_months)
        return {"outcomes": outcomes, "forecasts": record.since(origins.curve.first_month, snapshot)}

    method = Method("bands", first.model, _bands, version=bands.VERSION, context=first.model_version)
    snapshots = [snapshot for snapshot in origins.snapshots if snapshot.month in months]
    return walk(snapshots, [method.track(horizon=first.horizon_months)], inputs).tasks
