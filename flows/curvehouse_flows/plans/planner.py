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
    models: Callable[[Study], Sequence[str]]
    """Those that a run of this study can be asked for."""
    takes_other_horizons: bool = False


_KINDS = {
    "curve": _Kind(plan_curve_study, lambda _: (COMBINED, *forecaster_names()), takes_other_horizons=True),
    "macro": _Kind(plan_macro_study, lambda study: study.models),
    "bonds": _Kind(plan_bond_study, lambda _: AFFINE_MODELS),
    "cycle": _Kind(plan_cycle_study, lambda _: CYCLE_MODELS),
    "daily": _Kind(plan_daily_study, lambda _: SAMPLERS),
}


def check_scope(study: Study, scope: Scope) -> None:
    kind = _KINDS[study.kind]
    if not kind.takes_other_horizons and (others := set(scope.horizons) - set(study.horizons)):
        choices = f"Choose from {', '.join(map(str, study.horizons))}" if study.horizons else "Leave out --horizons"
        raise CurvehouseError(f"The study {study.name!r} has no horizon of {min(others)} months. {choices}.")
    known = kind.models(study)
    for name in scope.models:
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
        kind = _KINDS[study.kind]
        known = kind.models(study)
        models = [name for name in dict.fromkeys([*study.models, *(name for name, _ in tracks)]) if name in known]
        horizons = sorted({*study.horizons, *(horizon for _, horizon in tracks if kind.takes_other_horizons)})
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
