"""From a study to its plan, and from a warehouse to what a full run of each stored study would ask for."""

from collections.abc import Iterator

from curvehouse.errors import CurvehouseError
from curvehouse.store.results import Fit
from curvehouse.store.runs import StoredStudy, stored_studies, stored_tracks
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


def _current_study_fits(datasets: Datasets, stored: StoredStudy) -> list[Fit]:
    """None for a study that can no longer run, because its data was withdrawn or a member's package is gone."""
    tracks = stored_tracks(datasets.connection, stored.study, stored.source)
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


def current_fits(datasets: Datasets) -> Iterator[tuple[str, str, list[Fit]]]:
    """For each study and source in the ledger, the fits that are up to date."""
    query = "select distinct source from results.fits where study = ?"
    for (source,) in datasets.connection.execute(query, [NO_STUDY]).fetchall():
        is_loaded = source in datasets.sources
        yield NO_STUDY, source, fits_of(plan_quick_curves(datasets, source, None)) if is_loaded else []
    for stored in stored_studies(datasets.connection):
        yield stored.study, stored.source, _current_study_fits(datasets, stored)
