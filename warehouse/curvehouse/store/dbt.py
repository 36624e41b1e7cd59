"""Run the dbt project on a warehouse file: only the nodes whose inputs have changed, and not at all if none has."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import duckdb

from curvehouse.project import project_folder
from curvehouse.store.connections import writing
from curvehouse.store.dbt_changes import Changes, building_only
from curvehouse.store.dbt_project import Project
from curvehouse.store.ownership import (
    check_functions_are_not_hidden,
    check_names_are_free,
    indexes_set_aside,
    model_relations,
)

_FEATURES = ("seeds", "staging", "features")


def _gist(message: str) -> str:
    """A Python model's message is a traceback, which names its cause last."""
    return " ".join(re.split(r"\n\s*(?=[\w.]+(?:Error|Exception)\b)", message)[-1].split())[:400]


def _failures(outcome: Any) -> str:
    if outcome.exception is not None:
        return " ".join(str(outcome.exception).split())
    failed = (result for result in outcome.result.results if result.status in ("error", "fail"))
    return "; ".join(f"{result.node.name}: {_gist(str(result.message))}" for result in failed)


def run_dbt(command: Sequence[str], warehouse: Path, scratch: Path) -> Any:
    """Run one dbt command, and return its results."""
    project = Project(project_folder(), scratch)
    outcome = project.invoke(command, warehouse, project.manifest(Path(warehouse)))
    if isinstance(outcome.exception, KeyboardInterrupt | MemoryError | duckdb.OutOfMemoryException):
        raise outcome.exception
    if not outcome.success:
        failures = _failures(outcome)
        # Of an error inside a model, dbt hands back the text alone.
        if re.search(r"Out of Memory Error|MemoryError|Unable to allocate", failures):
            raise MemoryError(failures)
        raise project.failure(failures)
    return outcome.result


def _build(folders: Sequence[str], warehouse: Path, scratch: Path) -> None:
    paths = tuple(f"models_sql/{folder}/" for folder in folders)
    with writing(warehouse) as connection:
        # dbt's own materializations drop whatever holds one of their working names.
        working_names = {f"{name}__dbt_{use}" for name in model_relations() for use in ("tmp", "backup")}
        check_names_are_free(connection, working_names)
        check_functions_are_not_hidden(connection)
        changes = Changes(connection, Project(project_folder(), scratch))
        nodes = [name for name, node in changes.graph.items() if node.kind != "source" and node.path.startswith(paths)]
        if any(map(changes.is_due, nodes)):
            command = ["build", "--select", *(f"path:{path}" for path in paths), "--indirect-selection", "empty"]
            command += ["--exclude-resource-type", "unit_test", "--use-fast-test-edges"]
            with indexes_set_aside(connection, model_relations()), building_only(changes):
                run_dbt(command, warehouse, scratch)
        if not changes.rebuilt_views:
            changes.save(connection)
            return
    with writing(warehouse) as connection:
        changes.save(connection)


def build_features(warehouse: Path, scratch: Path) -> None:
    _build(_FEATURES, warehouse, scratch)


def build_marts(warehouse: Path, scratch: Path) -> None:
    """With them, whatever else the fits have changed since the features were built."""
    _build([*_FEATURES, "marts", "tests"], warehouse, scratch)
