"""A model's bands: a fit for each origin, on the errors realised by then."""

import numpy as np

from curvehouse.store.results import Output
from curvehouse_flows.engine.methods import Inputs, Method
from curvehouse_flows.engine.records import Record
from curvehouse_flows.engine.snapshots import Snapshot
from curvehouse_flows.engine.tasks import Task
from curvehouse_flows.engine.walk import walk_at_once
from curvehouse_flows.studies.curve.origins import Origins
from curvehouse_models.arrays import Floats
from curvehouse_models.evaluation import ranges
from curvehouse_models.evaluation.outcomes import Outcomes

_DECIMALS = 6
"""A ten-thousandth of a basis point. DuckDB stores rounded numbers in a third of the space."""


def _bands(months: list[int], *, outcomes: Outcomes, forecasts: Floats) -> list[Output]:
    """A band reaches as far below the forecast as above, unless the lower bound holds it up."""
    found, columns = outcomes.ranges(forecasts), {}
    for coverage in ranges.COVERAGES:
        [below], [above] = np.round(found.distances(coverage), _DECIMALS)
        columns[f"half_width_{100 * coverage:.0f}_pct"] = above
        columns[f"width_below_{100 * coverage:.0f}_pct"] = np.where(below < above, below, np.nan)
    has_band, targets = np.isfinite(found.typical_error[0]) & np.isfinite(forecasts), np.array(outcomes.targets)

    def output(row: int) -> Output:
        widths = {name: values[row, has_band[row]].tolist() for name, values in columns.items()}
        return {"bands": {"target": targets[has_band[row]].tolist(), **widths}}

    return [output(len(forecasts) - 1 + month - months[-1]) for month in months]


def band_tasks(origins: Origins, record: Record) -> list[Task]:
    if not record.fits:
        return []
    first, months = record.fits[0], {fit.origin_month for fit in record.fits}

    def inputs(snapshot: Snapshot) -> Inputs:
        outcomes = origins.curve_at(snapshot).outcomes(first.horizon_months)
        return {"outcomes": outcomes, "forecasts": record.since(origins.curve.first_month, snapshot)}

    method = Method("bands", first.model, _bands, version=ranges.VERSION, context=first.model_version)
    snapshots = [snapshot for snapshot in origins.long_record if snapshot.month in months]
    return [walk_at_once(snapshots, method.track(horizon=first.horizon_months), inputs)]
