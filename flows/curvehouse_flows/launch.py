"""Start a refresh from the command line, under Prefect or not."""

from typing import TYPE_CHECKING

from curvehouse.store.workspace import Workspace
from curvehouse_flows.request import Request
from curvehouse_flows.server import starting_server

if TYPE_CHECKING:
    from curvehouse_flows.refresh import Refresh


def launch(request: Request, *, prefect: bool) -> "Refresh":
    """The steps are imported late, so that Prefect's server starts meanwhile."""
    if not prefect:
        from curvehouse_flows.refresh import Refresh, run_steps

        return run_steps(Refresh(request))
    workspace = Workspace(request.db)
    with workspace.locked(), starting_server(workspace.folder / "prefect_refresh") as wait:
        from curvehouse_flows.flow import refresh_with_prefect

        return refresh_with_prefect(request, workspace, wait())
