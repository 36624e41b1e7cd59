"""Run the dbt project on a warehouse file.

dbt spends a tenth of a second on every model, which is most of a monthly refresh. So while the project and
its relations are as the last run left them, views are tested but not recreated, and the marts of studies that
the warehouse does not hold stay empty without being rebuilt.
"""

import hashlib
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import duckdb

from curvehouse.errors import CurvehouseError
from curvehouse.store.connections import Connection, scalar, writing
from curvehouse.store.ownership import (
    check_functions_are_not_hidden,
    check_names_are_free,
    indexes_set_aside,
    model_relations,
    project_folder,
)


def _folders_of_other_kinds(connection: Connection) -> set[str]:
    """A folder of marts that has outputs of its own is named after the kind of study that fills it."""
    folders = {path.parent.name for path in (project_folder() / "models_sql/marts").glob("*/sources.yml")}
    held = {kind for (kind,) in connection.sql("select kind from results.studies").fetchall()}
    return folders - held - {"cycle"}  # the live study fills some of those too


def _state(connection: Connection) -> str:
    files = [project_folder() / "dbt_project.yml", *sorted((project_folder() / "models_sql").rglob("*.*"))]
    relations = connection.sql(
        """select table_schema, table_name, sql from information_schema.tables
        left join duckdb_views() on schema_name = table_schema and view_name = table_name
        where table_schema in ('staging', 'features', 'marts') order by all"""
    ).fetchall()
    sources = (file.read_bytes() for file in files if file.suffix != ".pyc")
    return hashlib.sha256(b"".join([repr(relations).encode(), *sources])).hexdigest()


def _gist(message: str) -> str:
    """A Python model's message is a traceback, which names its cause last."""
    return " ".join(re.split(r"\n\s*(?=[\w.]+(?:Error|Exception)\b)", message)[-1].split())[:400]


def _failures(outcome: Any) -> str:
    if outcome.exception is not None:
        return " ".join(str(outcome.exception).split())
    failed = (result for result in outcome.result.results if result.status in ("error", "fail"))
    return "; ".join(f"{result.node.name}: {_gist(str(result.message))}" for result in failed)


def run_dbt(command: Sequence[str], warehouse: Path, scratch: Path) -> Any:
    """Run in this process, which saves several seconds a pass, and return dbt's results."""
    os.environ["DO_NOT_TRACK"] = "1"
    os.environ["CURVEHOUSE_DBT_DB"] = str(warehouse)
    from dbt.cli.main import dbtRunner

    project = project_folder()
    folders = {"project-dir": project, "profiles-dir": project, "target-path": scratch, "log-path": scratch}
    options = [part for name, folder in folders.items() for part in (f"--{name}", str(folder))]
    options += ["--target", "local", "--log-level", "none", "--log-level-file", "info", "--no-use-colors-file"]
    outcome = dbtRunner().invoke([*command, *options, "--no-write-json"])
    if isinstance(outcome.exception, KeyboardInterrupt | MemoryError | duckdb.OutOfMemoryException):
        raise outcome.exception
    if not outcome.success:
        failures = _failures(outcome)
        # Of an error inside a model, dbt hands back the text alone.
        if re.search(r"Out of Memory Error|MemoryError|Unable to allocate", failures):
            raise MemoryError(failures)
        raise CurvehouseError(f"dbt failed, so nothing was published ({failures}). See {scratch / 'dbt.log'}.")
    return outcome.result


def _build(connection: Connection, folders: Sequence[str], warehouse: Path, scratch: Path) -> None:
    """``connection`` stays open meanwhile, or dbt would reopen and checkpoint the file for every model."""
    excluded = ["resource_type:unit_test"]
    if scalar(connection, "select dbt_state from ops.warehouse") == _state(connection):
        excluded += ["config.materialized:view", "resource_type:seed"]
        excluded += [f"path:models_sql/marts/{kind}" for kind in _folders_of_other_kinds(connection)]
    selected = [f"path:models_sql/{folder}" for folder in folders]
    # dbt drops whatever holds one of its working names.
    working_names = {f"{name}__dbt_{use}" for name in model_relations() for use in ("tmp", "backup")}
    check_names_are_free(connection, working_names)
    check_functions_are_not_hidden(connection)
    command = ["build", "--select", *selected, "--exclude", *excluded, "--indirect-selection", "empty"]
    with indexes_set_aside(connection, model_relations()):
        run_dbt(command, warehouse, scratch)


def build_features(warehouse: Path, scratch: Path) -> None:
    with writing(warehouse) as connection:
        _build(connection, ["seeds", "staging", "features"], warehouse, scratch)


def build_marts(warehouse: Path, scratch: Path) -> None:
    with writing(warehouse) as connection:
        _build(connection, ["marts", "tests"], warehouse, scratch)
        connection.execute("update ops.warehouse set dbt_state = ?", [_state(connection)])
