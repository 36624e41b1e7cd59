"""Plan the daily study: one training run for each sampler and seed."""

from functools import partial

import numpy as np
import pandas as pd

from curvehouse.store import features
from curvehouse.store.results import Fit, Output, to_dates
from curvehouse_flows.extras import require_extra
from curvehouse_flows.plans.inputs import Inputs, MissingData
from curvehouse_flows.plans.tasks import Plan, Scope, Task, Work, table, version_label
from curvehouse_flows.studies.signals import DailyStudy
from curvehouse_models.daily.windows import MIN_DAYS, Training
from curvehouse_models.walk_forward import digest


def _train(days: pd.DataFrame, sampling: str, training: Training, seed: int) -> list[Output]:
    from curvehouse_models.daily.replay import train

    values = days.to_numpy(dtype=float)
    # Samplers share a seed's starting weights, so that their differences are theirs alone.
    trained = train(values[:, :-1], values[:, -1], sampling, training, seed=seed)
    curve = [(number, *row) for number, row in enumerate(trained.learning_curve, 1)]
    return [
        {
            "daily_learning": table("pass_number training_loss training_outcome_pct test_outcome_pct", curve),
            "daily_actions": {
                "day": list(days.index[-len(trained.directions) :]),
                "direction": trained.directions.tolist(),
            },
        }
    ]


def _prepare(days: pd.DataFrame, training: Training, missing: list[Fit]) -> Work:
    require_extra("neural", "The daily study")
    return partial(_train, days, missing[0].model, training, int(missing[0].variant))


def plan_daily_study(inputs: Inputs, study: DailyStudy, scope: Scope) -> Plan:
    days = features.daily_features(inputs.connection, study.first_day, study.last_day)
    days = days if scope.as_of is None else days[days.index < to_dates(scope.as_of + 1)]
    if len(days) < MIN_DAYS:
        raise MissingData(f"The study needs DGS10 and DTB3 on {MIN_DAYS} days of its span. Pass them with --from.")
    known = digest(days.index.to_numpy(), days.to_numpy(dtype=float)[:, :-1])
    last_month = int(days.index.to_numpy()[-1].astype("datetime64[M]").astype(np.int64))
    version, tasks = version_label(study.training.version, study.training, study.first_day), []
    for sampling in scope.models:
        seconds = study.passes * len(days) * (0.0003 if sampling == "uniform" else 0.002)
        for seed in study.seeds:
            fingerprint = digest("daily", sampling, seed, version, known)
            fit = Fit("daily", sampling, last_month, fingerprint, version, variant=str(seed))
            tasks.append(Task([fit], partial(_prepare, days, study.training), seconds))
    return [sorted(tasks, key=lambda task: -task.seconds_per_fit)]  # longest first, so that the workers end together
