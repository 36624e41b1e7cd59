"""What a refresh would fit on the data that is loaded now."""

from contextlib import closing

from joblib import cpu_count

from curvehouse.errors import CurvehouseError
from curvehouse.store.checkpoints import Checkpoints
from curvehouse.store.connections import Connection
from curvehouse.store.results import stored_costs, stored_fingerprints
from curvehouse.store.runs import stored_studies
from curvehouse.store.workspace import Workspace
from curvehouse.wording import counted
from curvehouse_flows.engine.costs import Costs
from curvehouse_flows.engine.datasets import Datasets
from curvehouse_flows.engine.progress import duration
from curvehouse_flows.engine.runner import kinds_in, missing_work
from curvehouse_flows.engine.tasks import Plan
from curvehouse_flows.planning import plan_study
from curvehouse_flows.request import Request
from curvehouse_flows.selection import select_studies


def _size(plan: Plan, have: set[int], costs: Costs, cores: int) -> str:
    kinds = kinds_in(missing_work(plan, have))
    if not kinds:
        return "nothing to fit"
    seconds, n_untimed = costs.estimate(kinds)
    fits, time = counted(kinds.total(), "fit"), f"{duration(seconds / cores)} on {counted(cores, 'core')}"
    if not n_untimed:
        return f"{fits}, roughly {time}"
    if n_untimed == kinds.total():
        return f"{fits}, of models that have not been timed on this warehouse"
    return f"{fits}, at least {time}; {n_untimed:,} are of models that have not been timed on this warehouse"


def pending_text(connection: Connection, request: Request) -> str:
    have, datasets, costs = stored_fingerprints(connection), Datasets(connection), Costs(stored_costs(connection))
    if (path := Workspace(request.db).checkpoints).exists():
        with closing(Checkpoints(path)) as checkpoints:
            have |= checkpoints.fingerprints()
    selections, problems = select_studies(request, stored_studies(connection))
    lines = ["A refresh on the loaded data"]
    for selection in selections:
        try:
            work = _size(
                plan_study(datasets, selection.study, selection.scope), have, costs, request.jobs or cpu_count()
            )
        except CurvehouseError as error:
            work = f"cannot run. {error}"
        lines.append(f"{selection.study.name} on {selection.study.source}: {work}")
    return "\n".join([*lines, *problems])
