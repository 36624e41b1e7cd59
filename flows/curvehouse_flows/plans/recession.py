"""Plan the recession probits, which the live and business-cycle studies share."""

from functools import partial

import numpy as np

from curvehouse.store.results import Fit, Output
from curvehouse_flows.plans.inputs import Inputs
from curvehouse_flows.plans.tasks import Scope, Task, Work, or_reason, reasons, version_label
from curvehouse_models.arrays import Floats
from curvehouse_models.cycle.probit import HORIZON_MONTHS, known_labels, recession_probabilities
from curvehouse_models.walk_forward import NoForecast, digest

_VERSION = version_label(1)
_PREDICTORS = {"spread": ["bill_spread_pct"], "spread_fed_funds": ["bill_spread_pct", "known_fed_funds_pct"]}


def _output(probability: float, base_rate: float) -> Output:
    return {"recession_probabilities": {"probability": [probability], "base_rate": [base_rate]}}


def _real_time(known: list[tuple[Floats, Floats]]) -> list[Output]:
    def newest(x: Floats, labels: Floats) -> Output:
        probabilities, base_rate = recession_probabilities(x, labels)
        return _output(probabilities[-1], base_rate)

    return [or_reason(newest, *data) for data in known]


def _full_sample(x: Floats, labels: Floats, rows: list[int]) -> list[Output]:
    try:
        probabilities, base_rate = recession_probabilities(x, labels)
    except NoForecast as error:
        return reasons(str(error), len(rows))
    return [_output(probabilities[row], base_rate) for row in rows]


def probit_tasks(inputs: Inputs, first_origin: int, scope: Scope, *, with_full_sample: bool) -> list[Task]:
    """No tasks while no recession dates are loaded."""
    first, columns = inputs.cycle_months
    labels = columns["recession_in_a_year"]
    if np.isnan(labels).all():
        return []

    def task(name: str, predictors: list[str], is_real_time: bool) -> Task:
        x = np.column_stack([columns[predictor] for predictor in predictors])

        def known(row: int) -> tuple[Floats, Floats]:
            return x[: row + 1], known_labels(labels[: row + 1])

        def prepare(missing: list[Fit]) -> Work:
            rows = [fit.origin_month - first for fit in missing]
            if is_real_time:
                return partial(_real_time, list(map(known, rows)))
            return partial(_full_sample, x, labels, rows)

        fits, everything = [], digest(x, labels)
        for row in np.flatnonzero(np.isfinite(x).all(axis=1)).tolist():
            month = first + row
            if scope.sees(month) and (month >= first_origin or not is_real_time):
                fingerprint = digest("probit", name, _VERSION, month, *(known(row) if is_real_time else [everything]))
                fit = Fit("probit", name, month, fingerprint, _VERSION, HORIZON_MONTHS, is_real_time=is_real_time)
                fits.append(fit)
        return Task(fits, prepare, 0.003)

    tasks = [task(name, predictors, True) for name, predictors in _PREDICTORS.items()]
    return [*tasks, task("spread_full_sample", _PREDICTORS["spread"], False)] if with_full_sample else tasks
