"""Which of dbt's nodes are due to be built or tested.

``ops.warehouse.dbt_state`` keeps a stamp for each node: a digest of the project, of what the node read, and of what it
left. A node is due when its stamp would now be different. That is asked as dbt reaches it, so a table that is
rebuilt to the same rows stops the change from spreading.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from threading import Lock
from typing import Any
from unittest.mock import patch

import duckdb

from curvehouse.store.connections import Connection, scalar
from curvehouse.store.dbt_project import NOW, PYTHON, TODAY, Project, importing_dbt
from curvehouse.store.digests import code_digest, digest, table_digest
from curvehouse.store.ownership import relations

_LEDGERS = {"source.curvehouse.results.fits", "model.curvehouse.stg_monthly_fits"}
_LARGE_TABLE_ROWS = 200_000


def _view_definitions(connection: Connection) -> dict[str, str]:
    query = """select lower(schema_name || '.' || view_name), sql from duckdb_views()
        where database_name = current_database()"""
    return dict(connection.sql(query).fetchall())


class Changes:
    def __init__(self, connection: Connection, project: Project, table_digests: dict[str, str]) -> None:
        """``table_digests`` are those known to hold, by relation. It is kept up to date."""
        self._connection, self._project_state, self._rows = connection, project.state, table_digests
        self.graph = project.graph()
        state = scalar(connection, "select dbt_state from ops.warehouse") or ""
        self._stamps: dict[str, str] = json.loads(state) if state.startswith("{") else {}
        self._outside = {TODAY: str(date.today()), NOW: str(datetime.now()), PYTHON: code_digest()}
        self._tables = {name for name, kind in relations(connection).items() if kind == "table"}
        self._views = _view_definitions(connection)
        self._looked_through: dict[str, str] = {}
        self.rebuilt_views: list[str] = []

    def _own_rows(self, name: str) -> str | None:
        relation = self.graph[name].relation
        if relation is None or relation not in self._tables:
            return None
        if relation not in self._rows:
            self._rows[relation] = table_digest(self._connection, relation)
        return self._rows[relation]

    def digest_tables(self, but_not: tuple[str, ...]) -> None:
        """Find now the digests that a build would ask for one by one, except where a relation's name starts so."""
        for name, node in self.graph.items():
            if not str(node.relation).startswith(but_not):
                self._own_rows(name)

    def _inputs(self, name: str) -> str:
        return digest([self._content(parent) for parent in self.graph[name].parents])

    def _content(self, name: str) -> str | None:
        """A digest of what a reader of this node gets."""
        if name in self._outside:
            return self._outside[name]
        if self.graph[name].kind not in ("view", "ephemeral"):
            return self._own_rows(name)
        if name not in self._looked_through:
            self._looked_through[name] = self._view_rows(name) if self._is_worth_reading(name) else self._inputs(name)
        return self._looked_through[name]

    def _is_worth_reading(self, name: str) -> bool:
        """A view of the ledger, or of a single table, is quick to read and often shows a part that has not changed."""
        node = self.graph[name]
        kinds = [self.graph[parent].kind for parent in node.parents if parent in self.graph]
        reads_ledger = not _LEDGERS.isdisjoint(node.parents)
        return node.kind == "view" and (node.is_steady or reads_ledger or kinds in (["table"], ["source"]))

    def _view_rows(self, name: str) -> str:
        """The digest of a view's rows, which is kept with that of the inputs that gave them."""
        key, inputs = f"rows of {name}", digest(self._project_state, self._inputs(name))
        if not self._stamps.get(key, "").startswith(inputs):
            if self.is_due(name) and name not in self.rebuilt_views:
                return inputs
            try:
                self._stamps[key] = inputs + table_digest(self._connection, str(self.graph[name].relation))
            except (duckdb.CatalogException, duckdb.BinderException):  # something under it has yet to be rebuilt
                return inputs
        return self._stamps[key].removeprefix(inputs)

    def content_of(self, relation: str) -> str | None:
        """A digest of what a query of this table or view would get."""
        names = [name for name, node in self.graph.items() if node.relation == relation]
        return self._content(names[0]) if names else table_digest(self._connection, relation)

    def _stamp(self, name: str) -> str:
        node = self.graph[name]
        if node.kind == "view":
            return digest(self._project_state, self._views.get(str(node.relation)))
        return digest(self._project_state, self._own_rows(name), self._inputs(name))

    def is_due(self, name: str) -> bool:
        return self._stamps.get(name) != self._stamp(name)

    def make_room(self, name: str) -> None:
        """Empty a large table that is about to be rebuilt, so that its new rows take the blocks of the old."""
        relation = self.graph[name].relation
        n_rows = scalar(self._connection, f"select count(*) from {relation}") if relation in self._tables else 0
        if n_rows > _LARGE_TABLE_ROWS:
            self._connection.execute(f"create or replace table {relation} as from {relation} limit 0")
            self._connection.execute("force checkpoint")  # waits for the other thread's statement

    def mark_done(self, name: str) -> None:
        """Call once dbt has built the node, or passed the test."""
        node = self.graph[name]
        if node.kind == "view":
            self.rebuilt_views.append(name)
            self._looked_through.clear()
            return
        if node.relation:
            self._tables.add(node.relation)
            self._rows.pop(node.relation, None)
            self._looked_through.clear()
        self._stamps[name] = self._stamp(name)

    def save(self, connection: Connection) -> None:
        """If views were rebuilt, reopen the file first: DuckDB then words their definitions differently."""
        self._views = _view_definitions(connection)
        self._stamps |= {name: self._stamp(name) for name in self.rebuilt_views}
        stamps = {name: stamp for name, stamp in self._stamps.items() if name.removeprefix("rows of ") in self.graph}
        connection.execute("update ops.warehouse set dbt_state = ?", [json.dumps(stamps)])


@contextmanager
def building_only(changes: Changes) -> Iterator[None]:
    """Make ``dbt build`` pass over the nodes that are not due. Its selectors cannot: they choose before it starts."""
    importing_dbt().result()
    from dbt.artifacts.schemas.results import RunStatus
    from dbt.artifacts.schemas.run import RunResult
    from dbt.task.build import BuildTask

    run_node, one_at_a_time = BuildTask.call_runner, Lock()

    def run_if_due(task: Any, runner: Any) -> Any:
        node = runner.node
        try:
            with one_at_a_time:
                if not (node.is_ephemeral_model or changes.is_due(node.unique_id)):
                    return RunResult.from_node(node, RunStatus.NoOp, "unchanged")
                changes.make_room(node.unique_id)
            result = run_node(task, runner)
            if result.status in ("success", "pass", "warn"):
                with one_at_a_time:
                    changes.mark_done(node.unique_id)
        except Exception as error:  # dbt would wait for ever for a thread that raised
            return RunResult.from_node(node, RunStatus.Error, f"{type(error).__name__}: {error}")
        return result

    with patch.object(BuildTask, "call_runner", run_if_due):
        yield
