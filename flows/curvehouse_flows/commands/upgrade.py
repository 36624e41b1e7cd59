"""The command that brings a warehouse from an earlier release up to date."""

import sys

from curvehouse_flows.options import DEFAULT_DB, Db


def upgrade(db: Db = DEFAULT_DB) -> None:
    """Bring the warehouse to this release's format and rebuild its marts, without fitting or issuing anything."""
    from curvehouse.store import runs
    from curvehouse.store.connections import writing
    from curvehouse.store.format import current_version
    from curvehouse.store.workspace import Workspace

    workspace = Workspace(db)
    with workspace.locked():
        workspace.start_draft(is_simulated=None)
        with writing(workspace.draft) as connection:
            run_id = runs.start_run(connection, "upgrade")
        print("Building features and marts...", file=sys.stderr)
        workspace.dbt.build_features()
        workspace.dbt.build_marts()
        with writing(workspace.draft) as connection:
            runs.finish_run(connection, run_id, n_files=0, n_fitted=0, warning=None)
        workspace.publish()
    print(f"{workspace.published} has format {current_version()}. Nothing was fitted or issued.")
