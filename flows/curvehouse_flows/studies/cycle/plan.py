"""Plan the business-cycle study."""

from functools import partial

import numpy as np

from curvehouse.store.results import Output, to_dates
from curvehouse_flows.engine.datasets import Datasets
from curvehouse_flows.engine.inputs import Input, MissingData, joined
from curvehouse_flows.engine.methods import Method
from curvehouse_flows.engine.snapshots import Snapshot, month_ends
from curvehouse_flows.engine.tasks import Plan, Scope, Task, table
from curvehouse_flows.engine.walk import walk
from curvehouse_flows.studies.cycle.probits import full_sample_tasks, probit_tasks
from curvehouse_flows.studies.cycle.settings import CycleStudy
from curvehouse_models.arrays import Floats
from curvehouse_models.cycle.equations import LeadRule
from curvehouse_models.cycle.real_time import MIN_MONTHS, is_usable, monthly_series
from curvehouse_models.cycle.replication import Replication, Sample, real_time_signals
from curvehouse_models.walk_forward import NoForecast, month_index

_VERSION = 1
_PAPER_COLUMNS = ("gdp", "spread_pct", "fed_funds_pct", "sentiment", "recession")
_Series = tuple[Floats, Floats, Floats]


def _replicate(rule: LeadRule, seed: int, first_month: int, n_learning: int, **series: Floats) -> Output:
    gdp, spread, funds, sentiment, recession = (series[name] for name in _PAPER_COLUMNS)
    paper = Replication(Sample(gdp, spread, funds, sentiment, recession, n_learning), rule, seed=seed)
    output = {
        "gdp_regressions": table("equation term coefficient p_value adjusted_r2 n_months", list(paper.coefficients())),
        "gdp_paths": table("series month value smoothed_value is_peak", list(paper.paths())),
        "gdp_errors": table(
            "equation period first_month last_month rmse random_rmse random_rmse_sd", list(paper.errors())
        ),
        "gdp_leads": table("leader month strength is_leading overall_strength p_value", list(paper.leads())),
    }
    for columns in output.values():
        for name in columns.keys() & {"month", "first_month", "last_month"}:
            columns[name] = list(to_dates(first_month + np.array(columns[name], dtype=int)))
    return output


def _paper_tasks(datasets: Datasets, study: CycleStudy, as_of: int | None) -> list[Task]:
    first, last = month_index(study.first_month), month_index(study.last_month)
    if not (snapshots := month_ends(datasets, [last], as_of)):
        return []
    inputs = {name: snapshots[0].economy.in_hindsight(name, first, last) for name in _PAPER_COLUMNS}
    needed = [inputs[name].read() for name in _PAPER_COLUMNS if name != "sentiment"]
    if last + 1 - first < MIN_MONTHS or np.isnan(needed).any():
        raise MissingData(
            f"The study needs DGS10, DGS2, FEDFUNDS, GDPC1 and USREC for every month from {study.first_month} to "
            f"{study.last_month}, at least {MIN_MONTHS} months. "
            "Pass them with --from, or copy the study and change its months."
        )
    n_learning = month_index(study.last_learning_month) + 1 - first
    method = Method("gdp", "paper", _replicate, study.rule, study.seed, first, n_learning, version=_VERSION)
    return walk(snapshots, [method.track()], lambda _: inputs).tasks


def _signals(rule: LeadRule, *, series: _Series) -> Output:
    return {"gdp_signals": table("equation smoothed_value change", list(real_time_signals(*series, rule)))}


def _series(first: int, snapshot: Snapshot) -> Input[_Series]:
    return joined(
        partial(monthly_series, first),
        gdp=snapshot.economy.gdp(),
        spread=snapshot.economy.series("spread_pct", first),
        known_funds=snapshot.economy.series("known_fed_funds_pct", first),
    )


def _has_series(first: int, snapshot: Snapshot) -> bool:
    try:
        return is_usable(_series(first, snapshot).read())
    except NoForecast:
        return False


def _real_time_tasks(datasets: Datasets, study: CycleStudy, as_of: int | None) -> list[Task]:
    """None without real-time GDP."""
    first = month_index(study.first_month)
    months = range(max(month_index(study.first_origin), first), datasets.economy.months.stop)
    snapshots = [snapshot for snapshot in month_ends(datasets, months, as_of) if _has_series(first, snapshot)]
    method = Method("gdp", "real_time", _signals, study.rule, version=_VERSION, context=first)
    return walk(snapshots, [method.track()], lambda snapshot: {"series": _series(first, snapshot)}).tasks


def plan(datasets: Datasets, study: CycleStudy, scope: Scope) -> Plan:
    tasks = []
    if "paper" in scope.models:
        tasks += _paper_tasks(datasets, study, scope.as_of)
    if "real_time" in scope.models:
        tasks += _real_time_tasks(datasets, study, scope.as_of)
    if "probit" in scope.models:
        tasks += probit_tasks(datasets, month_index(study.first_origin), scope.as_of)
        if scope.as_of is None:
            tasks += full_sample_tasks(datasets)
    return [tasks]
