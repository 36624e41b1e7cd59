"""The paths from the latest close, and the backtests of the probabilities and scenarios that they give."""

from collections.abc import Sequence
from functools import cache
from itertools import product

import numpy as np

from curvehouse.store.results import Output
from curvehouse_flows.engine.inputs import Input
from curvehouse_flows.engine.methods import Inputs, Method
from curvehouse_flows.engine.snapshots import Snapshot
from curvehouse_flows.engine.tasks import Task, table
from curvehouse_flows.engine.walk import walk
from curvehouse_flows.studies.curve.latest import LatestOutlook
from curvehouse_flows.studies.curve.origins import Origins
from curvehouse_models.arrays import Floats
from curvehouse_models.curves.targets import maturities_of, with_spreads
from curvehouse_models.forecasters import anchored
from curvehouse_models.forecasters.combination import COMBINED
from curvehouse_models.latest import forecast
from curvehouse_models.latest.forecast import Latest
from curvehouse_models.paths import joint, record
from curvehouse_models.paths.dependence import joint_from
from curvehouse_models.paths.from_close import Paths
from curvehouse_models.walk_forward import NoForecast, digest, month_index

_SCENARIO_MONTHS = max(record.SCENARIO_HORIZONS)


def _key_columns(history: Floats, maturities: Sequence[int], latest: Latest) -> Floats:
    return history[:, [maturities.index(months) for months in latest.pricer.maturities]]


def _legs(latest: Latest) -> Floats:
    return with_spreads(latest.pricer.targets, np.eye(len(latest.pricer.maturities))).T


def _distribution(maturities: Sequence[int], seed: int, *, latest: Latest, history: Floats) -> Output:
    paths = Paths(latest.pricer, joint_from(latest, _key_columns(history, maturities, latest)), seed)
    return {"path_distributions": {name: [value] for name, value in paths.to_row().items()}}


def _chances(maturities: Sequence[int], seed: int, *, latest: Latest, history: Floats) -> Output:
    yields = _key_columns(history, maturities, latest)
    model, benchmark = record.chances_with_benchmark(
        joint_from(latest, yields), yields[-1], _legs(latest), seed=digest(seed, latest.pricer.close.day)
    )
    keys = list(product(("at", "by"), record.HORIZONS, record.MOVES_BP, latest.pricer.targets))
    shares = {"probability": model.ravel().tolist(), "no_change_probability": benchmark.ravel().tolist()}
    return {"chance_backtests": table("timing horizon_months move_bp target", keys) | shares}


def _scenarios(maturities: Sequence[int], seed: int, *, latest: Latest, history: Floats) -> Output:
    """``latest`` is from ``_SCENARIO_MONTHS`` before the end of ``history``."""
    before, after = np.split(_key_columns(history, maturities, latest), [-_SCENARIO_MONTHS])
    targets, is_unbroken = latest.pricer.targets, np.isfinite(after).all(axis=0)
    if not is_unbroken.any():
        raise NoForecast("no yield was quoted at every month end of the last year")
    shortest = int(is_unbroken.argmax())
    distribution = joint_from(latest, before, _SCENARIO_MONTHS)
    found = record.given_one_yield(
        distribution, shortest, after[:, shortest], _legs(latest), seed=digest(seed, latest.pricer.close.day)
    )
    baseline, actual = latest.forecasts("zero"), with_spreads(targets, after)
    rows = [
        (horizon, target, targets[shortest], baseline[horizon - 1, k], *bands[:, k], actual[horizon - 1, k])
        for horizon, bands in zip(record.SCENARIO_HORIZONS, found, strict=True)
        for k, target in enumerate(targets)
        if k != shortest and np.isfinite(actual[horizon - 1, k])
    ]
    columns = "horizon_months target given_target baseline_pct scenario_pct lower_80_pct upper_80_pct actual_pct"
    return {"scenario_backtests": table(columns, rows)}


def path_tasks(origins: Origins, outlook: LatestOutlook) -> list[Task]:
    """A new day costs one fit, and a new month two more. The seed stays, so that chances do not jitter by the day."""
    study, maturities = origins.study, list(maturities_of(origins.curve.targets).values())
    scored = {own.month: own for own in origins.long_record if own.month >= month_index(study.first_scored_origin)}

    @cache
    def latest_at(snapshot: Snapshot) -> Input[Latest]:
        """Both backtests read it."""
        return outlook.at(snapshot).read_once()

    def inputs(snapshot: Snapshot, origin: Snapshot | None = None) -> Inputs:
        history = origins.curve_at(snapshot).zero_yields(origins.curve.first_month, maturities)
        return {"latest": latest_at(origin or snapshot), "history": history}

    def from_a_year_before(snapshot: Snapshot) -> Inputs:
        return inputs(snapshot, scored[snapshot.month - _SCENARIO_MONTHS])

    a_year_on = [own for month, own in scored.items() if month - _SCENARIO_MONTHS in scored]
    versions = {"anchored": anchored.VERSION, "latest": forecast.VERSION}
    tasks = []
    for step, work, snapshots, choose in (
        ("paths", _distribution, [outlook.newest], inputs),
        ("chances", _chances, list(scored.values()), inputs),
        ("scenarios", _scenarios, a_year_on, from_a_year_before),
    ):
        method = Method(step, COMBINED, work, maturities, study.seed, version=joint.VERSION, context=versions)
        tasks += walk(snapshots, [method.track()], choose).tasks
    return tasks
