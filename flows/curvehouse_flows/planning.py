"""From a study to its plan, and from a warehouse to what a full run of a stored study would ask for."""

from collections.abc import Sequence

from curvehouse.errors import CurvehouseError
from curvehouse.store.results import Fit
from curvehouse.store.runs import StoredStudy
from curvehouse_flows.engine.datasets import Datasets
from curvehouse_flows.engine.tasks import Plan, Scope, fits_of
from curvehouse_flows.studies import KINDS, current_definition
from curvehouse_flows.studies.common import Study
from curvehouse_flows.studies.curve.curve_fits import plan_quick_curves
from curvehouse_models.forecasters.registry import ON_FEATURE_SETS

NO_STUDY = ""
"""In the ledger, the study of the curve fits that every loaded source gets."""


def check_scope(study: Study, scope: Scope) -> None:
    kind = KINDS[study.kind]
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


def plan_study(datasets: Datasets, study: Study, scope: Scope) -> Plan:
    return KINDS[study.kind].plan(datasets, study, scope)


def current_study_fits(datasets: Datasets, stored: StoredStudy, tracks: Sequence[tuple[str, int]]) -> list[Fit]:
    """The fits that are up to date, given the models and horizons that have been run.

    There are none for a study that can no longer run, because its data was withdrawn or a member's package is gone.
    """
    try:
        study = current_definition(stored)
        kind = KINDS[study.kind]
        known = kind.models(study)
        models = [name for name in dict.fromkeys([*study.models, *(name for name, _ in tracks)]) if name in known]
        # The random walk runs at every horizon that a run was asked for, and at no other.
        asked_for = [horizon for name, horizon in tracks if name == "random_walk" and kind.takes_other_horizons]
        horizons = sorted({*study.horizons, *asked_for})
        return fits_of(plan_study(datasets, study, Scope(tuple(models), tuple(horizons))))
    except CurvehouseError:
        return []


def current_curve_fits(datasets: Datasets, source: str) -> list[Fit]:
    return fits_of(plan_quick_curves(datasets, source, None)) if source in datasets.sources else []
