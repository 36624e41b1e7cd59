"""Plan the daily study. Its one origin is its last day."""

from datetime import date

import pandas as pd

from curvehouse.store.results import Output, Variant
from curvehouse_flows.engine.datasets import Datasets
from curvehouse_flows.engine.inputs import MissingData
from curvehouse_flows.engine.methods import Method
from curvehouse_flows.engine.snapshots import Snapshot
from curvehouse_flows.engine.tasks import Plan, Scope, table
from curvehouse_flows.engine.walk import walk
from curvehouse_flows.extras import require_extra
from curvehouse_flows.studies.daily.settings import DailyStudy
from curvehouse_models.daily.windows import MIN_DAYS, Training
from curvehouse_models.walk_forward import month_end


def _train(sampling: str, training: Training, seed: int, *, days: pd.DataFrame) -> Output:
    require_extra("neural", "The daily study")
    from curvehouse_models.daily.replay import train

    values = days.to_numpy(dtype=float)
    # Samplers share a seed's starting weights, so that their differences are theirs alone.
    trained = train(values[:, :-1], values[:, -1], sampling, training, seed=seed)
    curve = [(number, *row) for number, row in enumerate(trained.learning_curve, 1)]
    return {
        "daily_learning": table("pass_number training_loss training_outcome_pct test_outcome_pct", curve),
        "daily_actions": {
            "day": list(days.index[-len(trained.directions) :]),
            "direction": trained.directions.tolist(),
        },
    }


def plan(datasets: Datasets, study: DailyStudy, scope: Scope) -> Plan:
    last = min(study.last_day or date.max, date.max if scope.as_of is None else month_end(scope.as_of))
    days = [day for day in pd.DatetimeIndex(datasets.economy.days(study.first_day).index).date if day <= last]
    if len(days) < MIN_DAYS:
        raise MissingData(f"The study needs DGS10 and DTB3 on {MIN_DAYS} days of its span. Pass them with --from.")
    origin = Snapshot(datasets, days[-1])
    inputs, training, tasks = {"days": origin.economy.daily_features(study.first_day)}, study.training, []
    for sampling in scope.models:
        method = Method(
            "daily", sampling, _train, sampling, training, version=training.version, context=study.first_day
        )
        for seed in study.seeds:
            tasks += walk([origin], [method.track(seed, variant=Variant(seed=seed))], lambda _: inputs).tasks
    return [tasks]
