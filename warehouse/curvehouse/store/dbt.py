"""Run the dbt project on a warehouse file: only the nodes whose inputs have changed, and not at all if none has."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import duckdb

from curvehouse.project import project_folder
from curvehouse.store.connections import Connection, writing
from curvehouse.store.dbt_changes import Changes, building_only
from curvehouse.store.dbt_project import Project, importing_dbt
from curvehouse.store.ownership import (
    check_functions_are_not_hidden,
    check_names_are_free,
    indexes_set_aside,
    model_relations,
)

_FEATURES = ("models_sql/seeds/", "models_sql/staging/", "models_sql/features/")
_WRITTEN_BY_FITS = ("ops.", "results.")


def _gist(message: str) -> str:
    """A Python model's message is a traceback, which names its cause last."""
    return " ".join(re.split(r"\n\s*(?=[\w.]+(?:Error|Exception)\b)", message)[-1].split())[:400]


def _failures(outcome: Any) -> str:
    if outcome.exception is not None:
        return " ".join(str(outcome.exception).split())
    failed = (result for result in outcome.result.results if result.status in ("error", "fail"))
    return "; ".join(f"{result.node.name}: {_gist(str(result.message))}" for result in failed)


class Builder:
    """dbt, aimed at one file. A caller that keeps the file open says how to ``reopen`` it."""

    def __init__(self, warehouse: Path, scratch: Path, reopen: Callable[[], None] = lambda: None) -> None:
        self._warehouse, self._scratch, self._reopen = warehouse, scratch, reopen
        self._digests: dict[str, str] = {}

    @cached_property
    def project(self) -> Project:
        return Project(project_folder(), self._scratch)

    def forget_digests(self) -> None:
        """Call after writing to ``raw`` once the features are built. Its digests are otherwise kept for the marts."""
        self._digests.clear()

    def changes(self, connection: Connection) -> Changes:
        self._digests = {name: own for name, own in self._digests.items() if not name.startswith(_WRITTEN_BY_FITS)}
        return Changes(connection, self.project, self._digests)

    def run(self, command: Sequence[str]) -> Any:
        """Run one dbt command, and return its results."""
        outcome = self.project.invoke(command, self._warehouse, self.project.manifest(self._warehouse))
        if isinstance(outcome.exception, KeyboardInterrupt | MemoryError | duckdb.OutOfMemoryException):
            raise outcome.exception
        if not outcome.success:
            failures = _failures(outcome)
            # Of an error inside a model, dbt hands back the text alone.
            if re.search(r"Out of Memory Error|MemoryError|Unable to allocate", failures):
                raise MemoryError(failures)
            raise self.project.failure(failures)
        return outcome.result

    def _build(self, folders: tuple[str, ...] = ()) -> None:
        """What is due in these folders, or else in the whole project."""
        with writing(self._warehouse) as connection:
            changes = self.changes(connection)
            selected = (
                (name, node) for name, node in changes.graph.items() if node.path.startswith(folders or "models_sql/")
            )
            if any(changes.is_due(name) for name, node in selected if node.kind != "source"):
                importing_dbt()
                changes.digest_tables(but_not=_WRITTEN_BY_FITS)  # on the other core, meanwhile
                ours = model_relations()
                # dbt's own materializations drop whatever holds one of their working names.
                check_names_are_free(connection, {f"{name}__dbt_{use}" for name in ours for use in ("tmp", "backup")})
                command = ["build", "--threads", "2", *(f"--select=path:{folder}" for folder in folders)]
                command += ["--indirect-selection", "empty", "--exclude-resource-type", "unit_test"]
                with indexes_set_aside(connection, ours), building_only(changes):
                    self.run([*command, "--use-fast-test-edges"])
        if changes.rebuilt_views:
            self._reopen()
        with writing(self._warehouse) as connection:
            changes.save(connection)

    def build_features(self) -> None:
        self.forget_digests()
        with writing(self._warehouse) as connection:
            check_functions_are_not_hidden(connection)
        self._build(_FEATURES)

    def build_marts(self) -> None:
        """With them, whatever else the fits have changed since the features were built."""
        self._build()
