"""Model confidence sets: one fit for each horizon, at a study's last origin, on the errors realised by then."""

from curvehouse.store.results import Output
from curvehouse_flows.engine.inputs import Input
from curvehouse_flows.engine.methods import Method
from curvehouse_flows.engine.snapshots import Snapshot
from curvehouse_flows.engine.tasks import Task, table
from curvehouse_flows.engine.walk import walk
from curvehouse_models.arrays import Floats
from curvehouse_models.evaluation.confidence_set import DRAWS, confidence_p_values
from curvehouse_models.walk_forward import NoForecast, digest

Errors = dict[str, dict[str, Floats]]
"""By target and then by contender, the errors over one run of origins."""


def _sets(seed: int, horizon: int, *, errors: Errors) -> Output:
    rows = []
    for target, contenders in errors.items():
        try:
            p_values, n = confidence_p_values(contenders, horizon, seed=digest(seed, target, horizon))
        except NoForecast:
            continue
        rows += [(target, contender, n, p_value) for contender, p_value in p_values.items()]
    return {"confidence_sets": table("target contender n_forecasts p_value", rows)}


def confidence_set_tasks(subject: str, last: Snapshot, horizon: int, seed: int, errors: Input[Errors]) -> list[Task]:
    method = Method("confidence_set", subject, _sets, seed, version=2, context=DRAWS)
    return walk([last], [method.track(horizon, horizon=horizon)], lambda _: {"errors": errors}).tasks
