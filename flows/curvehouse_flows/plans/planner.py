"""From a study to its plan, and from a warehouse to what a full run of each stored study would ask for."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from curvehouse.errors import CurvehouseError
from curvehouse.store.results import Fit
from curvehouse.store.runs import StoredStudy, stored_studies, stored_tracks
from curvehouse_flows.plans.bond_study import plan_bond_study
from curvehouse_flows.plans.curve_fits import CurveFits
from curvehouse_flows.plans.curve_study import plan_curve_study
from curvehouse_flows.plans.cycle_study import plan_cycle_study
from curvehouse_flows.plans.daily_study import plan_daily_study
from curvehouse_flows.plans.inputs import Inputs
from curvehouse_flows.plans.macro_study import plan_macro_study
from curvehouse_flows.plans.tasks import Plan, Scope, fits_of, side_by_side
from curvehouse_flows.studies import current_definition
from curvehouse_flows.studies.common import Study
from curvehouse_flows.studies.macro import MACRO_MODELS
from curvehouse_flows.studies.signals import CYCLE_MODELS
from curvehouse_models.affine.model import AFFINE_MODELS
from curvehouse_models.daily.windows import SAMPLERS
from curvehouse_models.forecasters.combination import COMBINED
from curvehouse_models.forecasters.registry import ON_FEATURE_SETS, forecaster_names

# Every loaded curve gets the quick curve fits. In the ledger they belong to no study.
NO_STUDY = ""
_QUICK_CURVE_MODELS = ("dns", "dnss", "dnss_global")


class _Kind(NamedTuple):
    plan: Callable[[Inputs, Any, Scope], Plan]
    models: Callable[[], Sequence[str]]


_KINDS = {
    "curve": _Kind(plan_curve_study, lambda: (COMBINED, *forecaster_names())),
    "macro": _Kind(plan_macro_study, lambda: MACRO_MODELS),
    "bonds": _Kind(plan_bond_study, lambda: AFFINE_MODELS),
    "cycle": _Kind(plan_cycle_study, lambda: CYCLE_MODELS),
    "daily": _Kind(plan_daily_study, lambda: SAMPLERS),
}


def check_models(study: Study, models: Sequence[str]) -> None:
    known = _KINDS[study.kind].models()
    for name in models:
        if name not in known:
            listed = [model for model in known if model not in ON_FEATURE_SETS]
            more = ", or a learner on a feature set, such as random_forest_on_marx" if len(listed) < len(known) else ""
            raise CurvehouseError(
                f"The study {study.name!r} has no model {name!r}. Choose from {', '.join(listed)}{more}."
            )


def plan_study(inputs: Inputs, study: Study, scope: Scope) -> Plan:
    return _KINDS[study.kind].plan(inputs, study, scope)


def plan_quick_curves(inputs: Inputs, source: str, as_of: int | None) -> Plan:
    return side_by_side(CurveFits(inputs, source, name, Scope((), (), as_of)).plan() for name in _QUICK_CURVE_MODELS)


def _current_study_fits(inputs: Inputs, stored: StoredStudy) -> list[Fit]:
    """None for a study that can no longer run, because its data was withdrawn or a member's package is gone."""
    tracks = stored_tracks(inputs.connection, stored.study, stored.source)
    try:
        study = current_definition(stored)
        known = _KINDS[study.kind].models()
        models = [name for name in dict.fromkeys([*study.models, *(name for name, _ in tracks)]) if name in known]
        horizons = sorted({*study.horizons, *(horizon for _, horizon in tracks)})
        return fits_of(plan_study(inputs, study, Scope(tuple(models), tuple(horizons))))
    except CurvehouseError:
        return []


def current_fits(inputs: Inputs) -> Iterator[tuple[str, str, list[Fit]]]:
    """For each study and source in the ledger, the fits that are up to date."""
    query = "select distinct source from results.fits where study = ?"
    for (source,) in inputs.connection.execute(query, [NO_STUDY]).fetchall():
        yield NO_STUDY, source, fits_of(plan_quick_curves(inputs, source, None)) if source in inputs.sources else []
    for stored in stored_studies(inputs.connection):
        yield stored.study, stored.source, _current_study_fits(inputs, stored)
