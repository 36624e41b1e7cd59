"""Which studies, and which parts of them, a request runs."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from curvehouse.errors import CurvehouseError
from curvehouse.store import runs
from curvehouse.store.connections import Connection
from curvehouse.store.runs import StoredStudy
from curvehouse_flows.engine.tasks import Scope
from curvehouse_flows.planning import check_scope
from curvehouse_flows.request import Request
from curvehouse_flows.studies import BUILT_IN, current_definition, load_study, validate
from curvehouse_flows.studies.common import Study
from curvehouse_flows.studies.curve.settings import CurveStudy


@dataclass(frozen=True)
class Selection:
    study: Study
    scope: Scope
    path: str | None
    is_monthly: bool
    is_optional: bool = False
    """Came along with a plain refresh, which goes ahead without it if it cannot run."""

    def stored(self) -> StoredStudy:
        study = self.study
        return StoredStudy(study.name, study.source, study.kind, study.model_dump_json(), self.path, self.is_monthly)


def not_run(study: str, source: str, error: CurvehouseError) -> str:
    """The warning for a subscribed study that a refresh went on without."""
    command = shlex.join(["curvehouse", "refresh", "--study", study, "--source", source, "--no-monthly"])
    return f"The study {study!r} was not run. {error} To stop running it: {command}"


def _again(stored: StoredStudy) -> Study:
    """A study run before: from its file, if that is still there."""
    if stored.path and Path(stored.path).is_file():
        return load_study(stored.path).model_copy(update={"name": stored.study, "source": stored.source})
    return current_definition(stored)


def _named(request: Request, stored: list[StoredStudy]) -> Selection:
    name = request.study or "live"
    earlier = [] if name in BUILT_IN or Path(name).is_file() else [row for row in stored if row.study == name]
    if earlier:
        study, path = _again(earlier[0]), earlier[0].path
    else:
        study, path = load_study(name), None if name in BUILT_IN else str(Path(name).resolve())
    if request.source:
        study = validate(study.model_dump() | {"source": request.source}, "--source")
    was_monthly = any(row.is_monthly and (row.study, row.source) == (study.name, study.source) for row in stored)
    scope = Scope(
        tuple(dict.fromkeys(request.models)) or study.models,
        tuple(sorted(set(request.horizons or study.horizons))),
        request.as_of,
    )
    check_scope(study, scope)
    return Selection(study, scope, path, was_monthly if request.monthly is None else request.monthly)


def _subscribed(stored: StoredStudy, as_of: int | None) -> Selection:
    study = _again(stored)
    scope = Scope(study.models, study.horizons, as_of)
    check_scope(study, scope)
    return Selection(study, scope, stored.path, is_monthly=True, is_optional=True)


def select_studies(request: Request, stored: list[StoredStudy]) -> tuple[list[Selection], list[str]]:
    """The studies to run, and a warning for each subscribed one that cannot be."""
    if request.monthly is not None and not (request.study or request.source):
        raise CurvehouseError("--monthly and --no-monthly need --study or --source.")
    selections, warnings = [_named(request, stored)], []
    if not (request.study or request.source or request.models or request.horizons):
        first = selections[0].study
        for row in stored:
            if row.is_monthly and (row.study, row.source) != (first.name, first.source):
                try:
                    selections.append(_subscribed(row, request.as_of))
                except CurvehouseError as error:
                    warnings.append(not_run(row.study, row.source, error))
    return selections, warnings


def subscription(request: Request, stored: list[StoredStudy]) -> StoredStudy | None:
    """The subscribed study that a request names. Its file is not read, since the study may be past running."""
    if not (request.study or request.source):
        return None
    name = request.study or "live"
    named = [row for row in stored if name == row.study or str(Path(name).resolve()) == row.path]
    found = [row for row in named if row.is_monthly and request.source in (None, row.source)]
    if len(found) > 1:
        sources = ", ".join(row.source for row in found)
        raise CurvehouseError(f"The study {name!r} is subscribed on {sources}. Choose one with --source.")
    return found[0] if found else None


def declare(connection: Connection, selection: Selection) -> None:
    """Put a study on record before dbt builds the features, which must include its targets."""
    runs.store_study(connection, selection.stored())
    if isinstance(selection.study, CurveStudy) and selection.study.targets:
        connection.execute(
            "insert into ops.own_targets select unnest(?) except select target from ops.own_targets",
            [list(selection.study.targets)],
        )
