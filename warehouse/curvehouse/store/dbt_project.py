"""The dbt project, parsed once for each state of its files and kept in the user's cache folder.

The graph is kept apart from dbt's manifest, so that it can be read without the two seconds of importing dbt.
"""

import json
import os
import pickle
import re
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import fields
from functools import cache
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from filelock import FileLock
from platformdirs import user_cache_path

from curvehouse.errors import CurvehouseError
from curvehouse.store.dbt_shortcuts import taking_shortcuts
from curvehouse.store.digests import digest, files_digest

TODAY, NOW, PYTHON = "today", "now", "python"
"""What a node may depend on besides other nodes: the date, the time, and this release's Python."""
_CLOCKS = {
    TODAY: re.compile(r"\b(current_date|today\s*\()", re.IGNORECASE),
    NOW: re.compile(
        r"\b((get_)?current_(local)?time|localtime|transaction_timestamp|run_started_at|(utc)?now\s*\()", re.IGNORECASE
    ),
}
_RUNS = r"\{\{ source\('ops', 'runs'\)"

# dbt wraps every macro afresh for each model. These files of its own serve features that the project does not use.
_UNUSED_MACROS = re.compile(
    r"incremental|snapshot|materialized_view|clone|function|external|flights|freshness|date_spine"
)


class Node(NamedTuple):
    kind: str
    """source, test, or how dbt builds it: view, table, seed and so on."""
    relation: str | None
    """As schema.name. Tests and ephemeral models have none."""
    path: str
    parents: Sequence[str]
    is_steady: bool = False
    """Tagged as a view whose rows often stay the same when its inputs change."""


Graph = dict[str, Node]


def _code(manifest: Any, node: Any) -> str:
    """A node's text, with that of the project's macros that it calls."""
    macros, waiting = {}, list(node.depends_on.macros)
    while waiting:
        macro = manifest.macros[waiting.pop()]
        if macro.package_name == node.package_name and macro.unique_id not in macros:
            macros[macro.unique_id] = macro.macro_sql
            waiting += macro.depends_on.macros
    arguments = getattr(getattr(node, "test_metadata", None), "kwargs", "")
    return "\n".join([node.raw_code, str(arguments), *macros.values()])


def _parents(manifest: Any, node: Any) -> list[str]:
    code = _code(manifest, node)
    parents = [*node.depends_on_nodes, *(clock for clock, pattern in _CLOCKS.items() if pattern.search(code))]
    if getattr(node, "language", None) == "python":
        parents.append(PYTHON)
    # Every run adds a row to ops.runs. A model that only joins to it, to date other rows, changes when they do.
    if 0 < len(re.findall(rf"(?:inner|left) join {_RUNS}", code)) == len(re.findall(_RUNS, code)):
        parents.remove(f"source.{node.package_name}.ops.runs")
    return sorted(parents)


def _graph(manifest: Any) -> Graph:
    graph = {
        name: Node("source", f"{source.schema}.{source.identifier}".lower(), source.original_file_path, [])
        for name, source in manifest.sources.items()
    }
    for name, node in manifest.nodes.items():
        kind = node.config.materialized
        relation = None if kind in ("test", "ephemeral") else f"{node.schema}.{node.alias}".lower()
        path = Path(node.original_file_path).as_posix()
        graph[name] = Node(kind, relation, path, _parents(manifest, node), "steady" in node.tags)
    return graph


def _is_needed(macro: Any) -> bool:
    if not macro.package_name.startswith("dbt") or macro.name == "is_incremental":  # every Python model calls that
        return True
    return not _UNUSED_MACROS.search(macro.original_file_path)


def _pickled(manifest: Any) -> bytes:
    """Field by field, since a manifest that is pickled whole comes back with its lookups in the wrong places."""
    names = [field.name for field in fields(manifest) if not field.name.startswith("_")]
    macros = {name: macro for name, macro in manifest.macros.items() if _is_needed(macro)}
    return pickle.dumps({name: getattr(manifest, name) for name in names} | {"macros": macros})


@cache
def importing_dbt() -> Future[ModuleType]:
    """Start the import in a thread. Wait for it before using dbt, since two threads cannot safely share an import."""
    os.environ["DO_NOT_TRACK"] = "1"
    return ThreadPoolExecutor(1).submit(import_module, "dbt.cli.main")


class Project:
    def __init__(self, folder: Path, scratch: Path) -> None:
        self.folder, self.scratch = folder, scratch
        files = [folder / "dbt_project.yml", folder / "profiles.yml", Path(__file__), *folder.glob("models_sql/**/*")]
        self.state = digest(files_digest(files), *map(version, ("dbt-core", "dbt-duckdb", "duckdb", "jinja2")))
        self._cache = user_cache_path("curvehouse") / "dbt" / digest(folder)
        with suppress(OSError):
            self._cache.mkdir(parents=True, exist_ok=True)
        if not os.access(self._cache, os.W_OK):
            self._cache = scratch

    def invoke(self, command: Sequence[str], warehouse: Path, manifest: Any = None) -> Any:
        """Run dbt in this process, which saves several seconds a pass."""
        os.environ["CURVEHOUSE_DBT_DB"] = str(warehouse)
        importing_dbt().result()
        from dbt.adapters.duckdb.connections import DuckDBConnectionManager
        from dbt.cli.main import dbtRunner

        options = ["--project-dir", self.folder, "--profiles-dir", self.folder, "--target", "local"]
        options += ["--target-path", self.scratch, "--log-path", self.scratch, "--no-write-json"]
        options += ["--log-level", "none", "--log-level-file", "warn", "--no-use-colors-file"]
        try:
            with taking_shortcuts(self._cache):
                return dbtRunner(manifest).invoke([*command, *map(str, options)])
        finally:
            DuckDBConnectionManager.close_all_connections()

    def _parsed(self, suffix: str) -> bytes:
        graph, manifest = (self._cache / f"{self.state}.{suffix}" for suffix in ("graph", "manifest"))
        with FileLock(self._cache / "lock"):
            if not (graph.exists() and manifest.exists()):
                for outdated in self._cache.iterdir():
                    if outdated.suffix in (".graph", ".manifest", ".template"):
                        outdated.unlink()
                outcome = self.invoke(["parse", "--no-partial-parse"], self.scratch / "draft.duckdb")
                if isinstance(outcome.exception, KeyboardInterrupt | MemoryError):
                    raise outcome.exception
                if not outcome.success:
                    raise self.failure(" ".join(str(outcome.exception).split()))
                contents = {manifest: _pickled(outcome.result), graph: json.dumps(_graph(outcome.result)).encode()}
                for path, content in contents.items():
                    (unfinished := self._cache / "unfinished").write_bytes(content)
                    unfinished.replace(path)
            return (self._cache / f"{self.state}.{suffix}").read_bytes()

    def graph(self) -> Graph:
        return {name: Node(*node) for name, node in json.loads(self._parsed("graph")).items()}

    def manifest(self, warehouse: Path) -> Any:
        """dbt's own form of the project, aimed at this file."""
        importing_dbt().result()
        from dbt.contracts.graph.manifest import Manifest

        manifest = Manifest(**pickle.loads(self._parsed("manifest")))
        for node in [*manifest.nodes.values(), *manifest.sources.values()]:
            node.database = warehouse.stem
        return manifest

    def failure(self, cause: str) -> CurvehouseError:
        return CurvehouseError(f"dbt failed, so nothing was published ({cause}). See {self.scratch / 'dbt.log'}.")
