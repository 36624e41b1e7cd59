"""The recession probits, which the live and business-cycle studies share."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from curvehouse.store.results import Output
from curvehouse_flows.engine.datasets import Datasets
from curvehouse_flows.engine.inputs import Input, joined
from curvehouse_flows.engine.methods import Inputs, Method
from curvehouse_flows.engine.snapshots import Snapshot, month_ends
from curvehouse_flows.engine.tasks import Task
from curvehouse_flows.engine.walk import walk
from curvehouse_models.arrays import Floats
from curvehouse_models.cycle.probit import HORIZON_MONTHS, recession_probabilities

_VERSION = 1
_LABELS = "recession_in_a_year"
_PREDICTORS = {"spread": ["bill_spread_pct"], "spread_fed_funds": ["bill_spread_pct", "known_fed_funds_pct"]}


def _probability(*, predictors: dict[str, Floats], labels: Floats, so_far: Floats) -> Output:
    """The origin is the last row of ``so_far``. Only the full-sample probit has rows after it."""
    probabilities, base_rate = recession_probabilities(np.column_stack(list(predictors.values())), labels)
    return {"recession_probabilities": {"probability": [probabilities[len(so_far) - 1]], "base_rate": [base_rate]}}


def _inputs(predictors: Sequence[str], is_real_time: bool, snapshot: Snapshot) -> Inputs:
    months = snapshot.datasets.economy.months
    so_far: Callable[[str], Input[Floats]] = partial(snapshot.economy.series, first=months[0])
    column = so_far if is_real_time else partial(snapshot.economy.in_hindsight, first=months[0], last=months[-1])
    return {
        "predictors": joined(dict, **{name: column(name) for name in predictors}),
        "labels": column(_LABELS),
        "so_far": so_far(predictors[0]),
    }


def _tasks(
    datasets: Datasets, name: str, predictors: Sequence[str], first: int, as_of: int | None, *, is_real_time: bool
) -> list[Task]:
    """No tasks while no recession dates are loaded."""
    economy, months = datasets.economy, datasets.economy.months
    if not months or np.isnan(economy.column(_LABELS, months[0], months[-1])).all():
        return []
    is_whole = np.isfinite([economy.column(column, months[0], months[-1]) for column in predictors]).all(axis=0)
    origins = [months[row] for row in np.flatnonzero(is_whole) if months[row] >= first]
    track = Method("probit", name, _probability, version=_VERSION).track(horizon=HORIZON_MONTHS)
    return walk(month_ends(datasets, origins, as_of), [track], partial(_inputs, predictors, is_real_time)).tasks


def probit_tasks(datasets: Datasets, first_origin: int, as_of: int | None) -> list[Task]:
    return [
        task
        for name, predictors in _PREDICTORS.items()
        for task in _tasks(datasets, name, predictors, first_origin, as_of, is_real_time=True)
    ]


def full_sample_tasks(datasets: Datasets) -> list[Task]:
    """One estimate on everything that is loaded, as the New York Fed publishes it."""
    first = datasets.economy.monthly.first_month
    return _tasks(datasets, "spread_full_sample", _PREDICTORS["spread"], first, None, is_real_time=False)
