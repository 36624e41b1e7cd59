"""The combined forecast: a fit for each origin, on its members' record up to that origin."""

from collections.abc import Mapping

import numpy as np

from curvehouse.store.results import Output
from curvehouse_flows.engine.inputs import joined
from curvehouse_flows.engine.methods import Inputs, Method
from curvehouse_flows.engine.records import Record
from curvehouse_flows.engine.snapshots import Snapshot
from curvehouse_flows.engine.tasks import table
from curvehouse_flows.engine.walk import Walked, walk
from curvehouse_flows.studies.curve.origins import Origins
from curvehouse_models.arrays import Floats
from curvehouse_models.evaluation.outcomes import Outcomes
from curvehouse_models.forecasters.combination import COMBINED, Combination


def _combine(combination: Combination, *, outcomes: Outcomes, members: dict[str, Floats]) -> Output:
    values, weights, parts = combination.combine(outcomes, np.stack(list(members.values()), axis=-1))
    made, targets = np.flatnonzero(np.isfinite(values)), outcomes.targets
    rows = [
        (targets[i], member, weights[i, m] if i < len(weights) else np.nan, parts[m, i])
        for i in made
        for m, member in enumerate(members)
    ]
    rows += [(targets[i], "random_walk", max(1 - weights[i].sum(), 0), 0.0) for i in made if i < len(weights)]
    return {
        "forecasts": table("target forecast_pct", [(targets[i], values[i]) for i in made]),
        "weights": table("target member weight contribution_pct", rows),
    }


def walk_combination(origins: Origins, members: Mapping[str, Record], horizon: int) -> Walked:
    def inputs(snapshot: Snapshot) -> Inputs:
        records = {name: record.since(origins.curve.first_month, snapshot) for name, record in members.items()}
        return {"outcomes": origins.curve_at(snapshot).outcomes(horizon), "members": joined(dict, **records)}

    combination = Combination()
    labels = [(name, fit.model_version) for name, record in members.items() for fit in record.fits[:1]]
    method = Method("forecast", COMBINED, _combine, combination, version=combination.version, context=labels)
    return walk(origins.snapshots, [method.track(horizon=horizon)], inputs)
