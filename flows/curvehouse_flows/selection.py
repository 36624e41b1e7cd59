"""Which studies, and which parts of them, a request runs."""

from dataclasses import dataclass
from pathlib import Path

from curvehouse.errors import CurvehouseError
from curvehouse.store.runs import StoredStudy
from curvehouse_flows.plans.planner import check_scope
from curvehouse_flows.plans.tasks import Scope
from curvehouse_flows.request import Request
from curvehouse_flows.studies import BUILT_IN, current_definition, load_study, validate
from curvehouse_flows.studies.common import Study


@dataclass(frozen=True)
class Selection:
    study: Study
    scope: Scope
    path: str | None
    is_monthly: bool
    is_optional: bool = False
    """Came along with a plain refresh, which goes ahead without it if its data is missing."""

    def stored(self) -> StoredStudy:
        study = self.study
        return StoredStudy(study.name, study.source, study.kind, study.model_dump_json(), self.path, self.is_monthly)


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
    return Selection(study, scope, path, was_monthly if request.monthly is None else request.monthly)


def select_studies(request: Request, stored: list[StoredStudy]) -> list[Selection]:
    if request.monthly is not None and not (request.study or request.source):
        raise CurvehouseError("--monthly and --no-monthly need --study or --source.")
    selections = [_named(request, stored)]
    if not (request.study or request.source or request.models or request.horizons):
        first = selections[0].study
        for row in stored:
            if row.is_monthly and (row.study, row.source) != (first.name, first.source):
                study = _again(row)
                scope = Scope(study.models, study.horizons, request.as_of)
                selections.append(Selection(study, scope, row.path, is_monthly=True, is_optional=True))
    for selection in selections:
        check_scope(selection.study, selection.scope)
    return selections
