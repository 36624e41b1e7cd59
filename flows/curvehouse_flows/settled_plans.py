"""Knowing that a plan would come out as it did last time, without making it.

A plan is a function of the code, the study, and the tables that it reads. Those tables are noted as it is made, so a
new dataset or kind of study needs no entry here.
"""

import re
from typing import Any, Literal, cast

from curvehouse.store.connections import Connection, literal
from curvehouse.store.dbt import Builder
from curvehouse.store.digests import code_digest, digest, table_digest
from curvehouse_flows.engine.datasets import Datasets
from curvehouse_flows.engine.fingerprints import settings_digest
from curvehouse_models.forecasters.registry import BUILT_IN, ON_FEATURE_SETS, find_forecaster, forecaster_names

Purpose = Literal["fit", "flag"]

# It names the files behind a fit, which is no part of a fingerprint, and it changes with every download.
_PROVENANCE = "features.file_spans"


class WatchedConnection:
    """Notes the tables and views that are read through it."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.relations: set[str] = set()

    def __getattr__(self, name: str) -> Any:
        def call(first: Any, *arguments: Any, **options: Any) -> Any:
            self.relations.update(re.findall(r"\b(?:ops|raw|results|staging|features|marts)\.\w+", str(first)))
            return getattr(self._connection, name)(first, *arguments, **options)

        return call

    def datasets(self) -> Datasets:
        return Datasets(cast(Connection, self))


class SettledPlans:
    def __init__(self, connection: Connection, builder: Builder) -> None:
        self._connection, self._project_state = connection, builder.project.state
        self._features = builder.changes(connection)

    def _plugins(self, ledger: str) -> int:
        """Other packages' forecasters that the study has run, whose code is not ours."""
        used = {model for (model,) in self._connection.sql(f"select distinct model from {ledger}").fetchall()}
        names = sorted(used.intersection(forecaster_names()).difference(BUILT_IN, ON_FEATURE_SETS))
        return settings_digest([(name, find_forecaster(name)) for name in names])

    def _stamp(self, study: str, source: str, purpose: Purpose, settings: object, relations: list[str]) -> str:
        columns = "*" if purpose == "flag" else "* exclude (is_stale)"
        ledger = f"(select {columns} from results.fits where study = {literal(study)} and source = {literal(source)})"
        return digest(
            code_digest(),
            self._project_state,
            self._plugins(ledger),
            settings_digest(settings),
            table_digest(self._connection, ledger),
            [self._features.content_of(relation) for relation in relations],
        )

    def holds(self, study: str, source: str, purpose: Purpose, settings: object) -> bool:
        """Whether nothing has changed since this was done with these settings."""
        kept = self._connection.execute(
            "select relations, stamp from ops.plans where study = ? and source = ? and purpose = ?",
            [study, source, purpose],
        ).fetchall()
        return any(stamp == self._stamp(study, source, purpose, settings, relations) for relations, stamp in kept)

    def keep(self, study: str, source: str, purpose: Purpose, settings: object, read: set[str]) -> None:
        """Call once the ledger is as the plan wants it."""
        key, relations = [study, source, purpose], sorted(read - {_PROVENANCE})
        stamp = self._stamp(study, source, purpose, settings, relations)
        self._connection.execute("delete from ops.plans where study = ? and source = ? and purpose = ?", key)
        self._connection.execute("insert into ops.plans values (?, ?, ?, ?, ?)", [*key, relations, stamp])
