"""Plan model confidence sets: one fit for each horizon, over a study's scored origins."""

from collections.abc import Callable, Sequence
from functools import partial

from curvehouse.store.results import Fit, Output
from curvehouse_flows.plans.tasks import Task, Work, table, version_label
from curvehouse_models.arrays import Floats
from curvehouse_models.evaluation.confidence_set import DRAWS, confidence_p_values
from curvehouse_models.walk_forward import NoForecast, digest

Errors = dict[str, dict[str, Floats]]
"""By target and then by contender, the errors over one run of origins."""


def _sets(errors: Errors, horizon: int, seed: int) -> list[Output]:
    rows = []
    for target, contenders in errors.items():
        try:
            p_values, n = confidence_p_values(contenders, horizon, seed=digest(seed, target, horizon))
        except NoForecast:
            continue
        rows += [(target, contender, n, p_value) for contender, p_value in p_values.items()]
    return [{"confidence_sets": table("target contender n_forecasts p_value", rows)}]


def confidence_set_task(subject: str, scored: Sequence[Fit], seed: int, errors: Callable[[], Errors]) -> Task:
    """``scored`` are the forecasts of one horizon, whose fingerprints also cover the outcomes so far."""
    horizon, version = scored[0].horizon_months, version_label(1, DRAWS, seed)
    fingerprint = digest("confidence_set", version, sorted(fit.fingerprint for fit in scored))
    last = max(fit.origin_month for fit in scored)

    def prepare(_: list[Fit]) -> Work:
        return partial(_sets, errors(), horizon, seed)

    return Task([Fit("confidence_set", subject, last, fingerprint, version, horizon)], prepare, 1.0)
