"""Load a file that is kept under a name."""

from pathlib import Path

from curvehouse.store.connections import writing
from curvehouse.store.named_files import NamedFile, land
from curvehouse_flows.refresh import Action, Refresh, Step, run_steps
from curvehouse_flows.request import Request


def load_named(db: Path, file: NamedFile) -> Refresh:
    """The usual steps of a load, with this file in the place of data."""

    def land_file(refresh: Refresh) -> None:
        with writing(refresh.workspace.draft) as connection:
            refresh.n_files = land(connection, file, refresh.run_id)

    def action(step: Step) -> Action:
        return land_file if step.name == "load" else step.action

    return run_steps(Refresh(Request(db, command="load")), action)
