"""Run the dbt project on a warehouse file."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from curvehouse.errors import CurvehouseError
from curvehouse.store.connections import writing

FEATURES = ("build", "--select", "path:models_sql/staging", "path:models_sql/features")
MARTS = ("build", "--select", "path:models_sql/marts")
_WITHOUT_UNIT_TESTS = ("--exclude-resource-type", "unit_test", "--indirect-selection", "buildable")


def project_folder() -> Path:
    """Inside the package when installed from a wheel, and otherwise the checkout."""
    package = Path(__file__).parents[1]
    return package / "_dbt" if (package / "_dbt").is_dir() else package.parents[1]


def _failures(outcome: Any) -> str:
    if outcome.exception is not None:
        return str(outcome.exception)
    failed = (result for result in outcome.result.results if result.status in ("error", "fail"))
    return "; ".join(f"{result.node.name}: {' '.join(str(result.message).split())[:400]}" for result in failed)


def run_dbt(command: Sequence[str], warehouse: Path, scratch: Path) -> None:
    """Run in this process, which saves several seconds a pass."""
    os.environ["DO_NOT_TRACK"] = "1"
    from dbt.cli.main import dbtRunner

    folders = {"project-dir": project_folder(), "profiles-dir": project_folder(), "target-path": scratch, "log-path": scratch}
    options = [part for name, folder in folders.items() for part in (f"--{name}", str(folder))]
    options += ["--target", "local", "--log-level", "none", "--log-level-file", "info", "--no-write-json", "--no-use-colors-file"]
    if command[0] == "build":
        options += _WITHOUT_UNIT_TESTS
    os.environ["CURVEHOUSE_DBT_DB"] = str(warehouse)
    with writing(warehouse):  # or dbt would reopen and checkpoint the file for every model
        outcome = dbtRunner().invoke([*command, *options])
    if isinstance(outcome.exception, KeyboardInterrupt):
        raise outcome.exception
    if not outcome.success:
        raise CurvehouseError(
            f"dbt failed, so nothing was published ({_failures(outcome)}). See {scratch / 'dbt.log'}."
        )
