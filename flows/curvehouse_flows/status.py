"""What a refresh would fit on the data that is loaded now."""

from contextlib import closing

from joblib import cpu_count

from curvehouse.store.checkpoints import Checkpoints
from curvehouse.store.connections import Connection
from curvehouse.store.results import stored_fingerprints
from curvehouse.store.runs import stored_studies
from curvehouse.store.workspace import Workspace
from curvehouse_flows.plans.inputs import Inputs, MissingData
from curvehouse_flows.plans.planner import plan_study
from curvehouse_flows.request import Request
from curvehouse_flows.runner import missing_work, size_of
from curvehouse_flows.selection import select_studies


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:,.1f} h"


def pending_text(connection: Connection, request: Request) -> str:
    have, inputs = stored_fingerprints(connection), Inputs(connection)
    if (path := Workspace(request.db).checkpoints).exists():
        with closing(Checkpoints(path)) as checkpoints:
            have |= checkpoints.fingerprints()
    lines, cores = ["A refresh on the loaded data"], request.jobs or cpu_count()
    for selection in select_studies(request, stored_studies(connection)):
        try:
            count, seconds = size_of(missing_work(plan_study(inputs, selection.study, selection.scope), have))
            work = "nothing to fit"
            if count:
                work = f"{count:,} fits, roughly {_duration(seconds / cores)} on {cores} cores"
        except MissingData as error:
            work = f"cannot run. {error}"
        lines.append(f"{selection.study.name} on {selection.study.source}: {work}")
    return "\n".join(lines)
