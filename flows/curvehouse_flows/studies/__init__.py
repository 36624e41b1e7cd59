"""Studies: small TOML files, of which the built-in ones lie in their kind's folder."""

import json
import tomllib
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from curvehouse.errors import CurvehouseError
from curvehouse.store.runs import StoredStudy
from curvehouse_flows.studies import bonds, curve, cycle, daily, macro
from curvehouse_flows.studies.common import Study

# The one list of kinds. A kind's output tables, marts and report section are found by its name.
KINDS = {"curve": curve.KIND, "macro": macro.KIND, "bonds": bonds.KIND, "cycle": cycle.KIND, "daily": daily.KIND}
BUILT_IN = dict(sorted((path.stem, path) for path in Path(__file__).parent.glob("*/*.toml")))


def validate(settings: dict[str, Any], origin: str) -> Study:
    kind = settings.get("kind", "curve")
    if not isinstance(kind, str) or kind not in KINDS:
        raise CurvehouseError(f"{origin}: kind must be one of {', '.join(KINDS)}.")
    try:
        return KINDS[kind].settings.model_validate(settings)
    except ValidationError as error:
        problems = (": ".join([*map(str, problem["loc"]), problem["msg"]]) for problem in error.errors())
        raise CurvehouseError(f"{origin}: {'; '.join(problems)}.") from error


def _read(path: Path) -> Study:
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig", errors="replace"))
    except tomllib.TOMLDecodeError as error:
        raise CurvehouseError(f"{path}: this is not valid TOML: {error}.") from error
    return validate({"name": path.stem} | settings, str(path))


def load_study(name_or_file: str) -> Study:
    if name_or_file in BUILT_IN:
        return _read(BUILT_IN[name_or_file])
    if not Path(name_or_file).is_file():
        raise CurvehouseError(f"{name_or_file!r} is neither a file nor a built-in study: {', '.join(BUILT_IN)}.")
    study = _read(Path(name_or_file))
    if study.name in BUILT_IN and study != _read(BUILT_IN[study.name]):
        raise CurvehouseError(
            f"{name_or_file}: this would overwrite the results of the built-in study {study.name!r}. Rename the file."
        )
    return study


def current_definition(stored: StoredStudy) -> Study:
    """A built-in study as this release defines it, and any other as it was last run."""
    if stored.study in BUILT_IN:
        return load_study(stored.study).model_copy(update={"source": stored.source})
    return validate(json.loads(stored.definition), f"The stored study {stored.study!r}")
