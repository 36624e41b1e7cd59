"""One curve model's fits, a month each, for one source."""

from functools import partial

import numpy as np
import pandas as pd

from curvehouse.store.results import Fit, Output
from curvehouse_flows.engine.datasets import Datasets
from curvehouse_flows.engine.methods import Inputs, Method
from curvehouse_flows.engine.records import Record, outputs_of
from curvehouse_flows.engine.snapshots import Snapshot, month_ends
from curvehouse_flows.engine.tasks import Plan, no_output, side_by_side
from curvehouse_flows.engine.walk import walk, walk_in_order
from curvehouse_models.curves.models import CURVE_MODELS, CurveModel, pooled_decays, quoted
from curvehouse_models.curves.svensson import CurveFit
from curvehouse_models.walk_forward import NoForecast, Panel, digest, month_index

# Every loaded curve gets these. In the ledger they belong to no study.
_QUICK_MODELS = ("dns", "dnss", "dnss_global")
# The paper's in-sample period. Fits before its end have seen later months, and the ledger says so.
_FIRST_POOLED, _LAST_POOLED = month_index("1986-05"), month_index("2014-12")
_BETAS, _DECAYS = ["beta0", "beta1", "beta2", "beta3"], ["lambda1", "lambda2"]


def _output(fit: CurveFit) -> Output:
    row = dict.fromkeys(_BETAS + _DECAYS, np.nan)
    row |= dict(zip(_BETAS, fit.betas, strict=False)) | dict(zip(_DECAYS, fit.decays, strict=False))
    return {"curve_fits": {name: [value] for name, value in (row | {"rmse_pct": fit.rmse_pct}).items()}}


def _fit_month(name: str, model: CurveModel, *, yields: Panel, pooled: pd.DataFrame | None = None) -> Output:
    kept = None if pooled is None else CurveFit(np.empty(0), pooled[_DECAYS].to_numpy()[0], np.nan)
    month = yields.first_month
    return _output(model.fit(*quoted(yields, month), kept, seed=digest(name, month)))


def _fit_in_order(
    name: str, model: CurveModel, months: list[int], *, yields: Panel, saved: pd.DataFrame
) -> list[Output]:
    """Each month starts from the fit of the one before."""
    earlier = None if saved.empty else CurveFit(saved[_BETAS].to_numpy()[0], saved[_DECAYS].to_numpy()[0], np.nan)
    outputs = []
    for month in months:
        try:
            earlier = model.fit(*quoted(yields, month), earlier, seed=digest(name, month))
            outputs.append(_output(earlier))
        except NoForecast as error:
            earlier = None
            outputs.append(no_output(error))
    return outputs


def _pool(*, yields: Panel) -> Output:
    return {"pooled_decays": dict(zip(_DECAYS, pooled_decays(yields)[:, None].tolist(), strict=True))}


def _yields(source: str, first: int | None, snapshot: Snapshot) -> Inputs:
    """From the month ``first``, or of the snapshot's month alone."""
    return {"yields": snapshot.curve(source).key_yields(snapshot.month if first is None else first)}


def _plan(datasets: Datasets, source: str, name: str, as_of: int | None) -> tuple[Plan, list[Fit]]:
    model, curve = CURVE_MODELS[name], datasets.curve(source)
    snapshots = month_ends(datasets, curve.months, as_of)
    if model.method == "swarm":
        track = Method("curve", name, _fit_in_order, name, model, version=model.version).track()
        return walk_in_order(snapshots, track, partial(_yields, source, curve.first_month), "curve_fits")

    earlier: Plan = []
    inputs: Inputs = {}
    if model.method == "pooled":
        track = Method("pooled_decays", name, _pool, version=model.version).track()
        last = [snapshot for snapshot in snapshots if snapshot.month == _LAST_POOLED]
        if not last:
            return [], []
        pooled = walk(last, [track], partial(_yields, source, _FIRST_POOLED))
        earlier, inputs = [pooled.tasks], {"pooled": outputs_of(datasets, "pooled_decays", pooled.fits[0])}
    track = Method("curve", name, _fit_month, name, model, version=model.version).track(inputs=inputs)
    months = walk(snapshots, [track], partial(_yields, source, None))
    return [*earlier, months.tasks], months.fits[0]


class CurveFits:
    def __init__(self, datasets: Datasets, source: str, name: str, as_of: int | None) -> None:
        self.plan, fits = _plan(datasets, source, name, as_of)
        self.record = Record(datasets, fits, "curve_fits", _BETAS + _DECAYS)


def plan_quick_curves(datasets: Datasets, source: str, as_of: int | None) -> Plan:
    return side_by_side(CurveFits(datasets, source, name, as_of).plan for name in _QUICK_MODELS)
