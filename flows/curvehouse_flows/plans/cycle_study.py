"""Plan the business-cycle study: the paper once, its method again at each origin, and the probits."""

from functools import partial

import numpy as np

from curvehouse.store import features
from curvehouse.store.results import Fit, Output, to_dates
from curvehouse_flows.plans.inputs import Inputs, MissingData
from curvehouse_flows.plans.recession import probit_tasks
from curvehouse_flows.plans.tasks import Plan, Scope, Task, Work, table, version_label
from curvehouse_flows.studies.signals import CycleStudy
from curvehouse_models.arrays import Floats
from curvehouse_models.cycle.equations import LeadRule
from curvehouse_models.cycle.replication import Replication, Sample, real_time_signals
from curvehouse_models.walk_forward import Panel, digest, known_vintage, month_index

_VERSION = 1
_MIN_MONTHS = 96
_PAPER_COLUMNS = ("gdp", "spread_pct", "fed_funds_pct", "sentiment", "recession")


def _replicate(sample: Sample, rule: LeadRule, seed: int, first_month: int) -> list[Output]:
    paper = Replication(sample, rule, seed=seed)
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
    return [output]


def _signals(known: tuple[Floats, Floats, Floats], rule: LeadRule) -> list[Output]:
    return [{"gdp_signals": table("equation smoothed_value change", list(real_time_signals(*known, rule)))}]


def _column(inputs: Inputs, name: str, first: int, last: int) -> Floats:
    start, columns = inputs.cycle_months
    return Panel(start, (), columns[name]).between(first, last)


def _paper_task(inputs: Inputs, study: CycleStudy) -> Task:
    first, last = month_index(study.first_month), month_index(study.last_month)
    gdp, spread, funds, sentiment, recession = series = [_column(inputs, name, first, last) for name in _PAPER_COLUMNS]
    if len(gdp) < _MIN_MONTHS or np.isnan([gdp, spread, funds, recession]).any():
        raise MissingData(
            f"The study needs DGS10, DGS2, FEDFUNDS, GDPC1 and USREC for every month from {study.first_month} to "
            f"{study.last_month}, at least {_MIN_MONTHS} months. "
            "Pass them with --from, or copy the study and change its months."
        )
    sample = Sample(gdp, spread, funds, sentiment, recession, month_index(study.last_learning_month) + 1 - first)
    version = version_label(_VERSION, study.rule, study.seed, first, sample.n_learning)
    fit = Fit("gdp", "paper", last, digest("gdp", version, *series), version, is_real_time=False)
    return Task([fit], lambda _: partial(_replicate, sample, study.rule, study.seed, first), 10.0)


def _real_time_tasks(inputs: Inputs, study: CycleStudy, scope: Scope) -> list[Task]:
    """None without real-time GDP. Months between a vintage's quarters are interpolated within that vintage."""
    first, version, tasks = month_index(study.first_month), version_label(_VERSION, study.rule, study.first_month), []
    vintages = features.gdp_vintages(inputs.connection)
    published, (start, columns) = list(vintages), inputs.cycle_months
    for origin in filter(scope.sees, range(month_index(study.first_origin), start + len(columns["gdp"]))):
        if (vintage := known_vintage(published, origin)) is None:
            continue
        quarters, values = vintages[vintage]
        gdp = np.interp(np.arange(first, min(quarters[-1], origin) + 1), quarters, values, left=np.nan)
        # A month's average funds rate is published after it ends, so the origin's is last month's.
        funds = _column(inputs, "fed_funds_pct", first, max(origin - 1, first))
        known = gdp, _column(inputs, "spread_pct", first, max(origin, first)), np.append(funds, funds[-1])
        if len(gdp) >= _MIN_MONTHS and np.isfinite(np.concatenate(known)).all():
            fit = Fit("gdp", "real_time", origin, digest("gdp_signal", version, *known), version)
            tasks.append(Task([fit], partial(_prepare_signals, known, study.rule), 0.04))
    return tasks


def _prepare_signals(known: tuple[Floats, Floats, Floats], rule: LeadRule, _: list[Fit]) -> Work:
    return partial(_signals, known, rule)


def plan_cycle_study(inputs: Inputs, study: CycleStudy, scope: Scope) -> Plan:
    tasks = []
    if "paper" in scope.models and scope.sees(month_index(study.last_month)):
        tasks.append(_paper_task(inputs, study))
    if "real_time" in scope.models:
        tasks += _real_time_tasks(inputs, study, scope)
    if "probit" in scope.models:
        tasks += probit_tasks(inputs, month_index(study.first_origin), scope, with_full_sample=scope.as_of is None)
    return [tasks]
