"""Plan the bond-return study."""

import numpy as np

from curvehouse.store.results import Variant
from curvehouse_flows.engine.datasets import Datasets
from curvehouse_flows.engine.inputs import MissingData
from curvehouse_flows.engine.methods import Inputs, Method
from curvehouse_flows.engine.records import outputs_of
from curvehouse_flows.engine.snapshots import Snapshot, month_ends
from curvehouse_flows.engine.tasks import Plan, Scope, Task, side_by_side
from curvehouse_flows.engine.walk import Walked, walk, walk_in_order
from curvehouse_flows.studies.bonds import outputs
from curvehouse_flows.studies.bonds.settings import BondStudy
from curvehouse_flows.studies.curve.bands import band_tasks
from curvehouse_flows.studies.curve.forecasts import Forecasts
from curvehouse_flows.studies.curve.origins import Origins
from curvehouse_flows.studies.curve.settings import CurveStudy
from curvehouse_models.affine.chain import MACRO_LEAD_MONTHS, RETURN_MATURITIES, Chain, covered_targets
from curvehouse_models.affine.model import VERSION
from curvehouse_models.affine.pricing import ESTIMATION_MATURITIES
from curvehouse_models.walk_forward import month_index

_MIN_WARM_UP_MONTHS = 120
_MATURITIES = ESTIMATION_MATURITIES.tolist()


def _sample(datasets: Datasets, study: BondStudy, as_of: int | None) -> range:
    """The unbroken run of months with every maturity, around the warm-up's end."""
    tables, origin = datasets.curve(study.source).tables, month_index(study.first_origin)
    is_whole = np.isfinite(tables.zero_yields[:, ESTIMATION_MATURITIES - 1]).all(axis=1)
    whole = {tables.first_month + int(row) for row in np.flatnonzero(is_whole)}
    start, stop = origin + 1, origin + 1
    while start - 1 in whole and start > month_index(study.first_month):
        start -= 1
    while stop in whole:
        stop += 1
    if origin + 1 - start < _MIN_WARM_UP_MONTHS or (as_of is not None and as_of < origin):
        raise MissingData(
            f"The study needs 1- to 10-year yields of {study.source!r} for {_MIN_WARM_UP_MONTHS} months in a row up to "
            f"first_origin, {study.first_origin}. Load more, or copy the study and choose a later first_origin."
        )
    return range(start, stop)


class _Filter:
    """One model and seed: a fit for each month, each of which starts from the one before."""

    def __init__(self, study: BondStudy, chain: Chain, snapshots: list[Snapshot]) -> None:
        self._study, self.chain, self._snapshots = study, chain, snapshots
        self._datasets, self._variant = snapshots[0].datasets, Variant(seed=chain.seed)
        targets = covered_targets(self._datasets.default_targets)
        self._method = Method("bond", chain.name, outputs.advance, chain, study.horizons, targets, version=VERSION)
        track = self._method.track(variant=self._variant)
        self.plan, self._fits = walk_in_order(snapshots, track, self._yields, "particles")

    def _yields(self, snapshot: Snapshot) -> Inputs:
        return {"yields": snapshot.curve(self._study.source).zero_yields(self.chain.first_month, _MATURITIES)}

    def latents(self) -> list[Task]:
        def inputs(snapshot: Snapshot) -> Inputs:
            found = {**self._yields(snapshot), "saved": outputs_of(self._datasets, "particles", self._fits[-1:])}
            if (macro := snapshot.macro()).vintage is not None:
                found["macro"] = macro.series(self.chain.first_month - MACRO_LEAD_MONTHS)
            return found

        method = Method("latents", self.chain.name, outputs.latents, self.chain, version=VERSION)
        return walk(self._snapshots[-1:], [method.track(variant=self._variant)], inputs).tasks

    def forecasts(self, horizons: tuple[int, ...]) -> Walked:
        """Give the chain's yield forecasts their places beside the other forecasters'."""
        method = Method(
            "forecast", self.chain.name, outputs.yield_forecasts, version=VERSION, context=self._method.label
        )
        by_month = {fit.origin_month: fit for fit in self._fits}
        return walk(
            self._snapshots,
            [method.track(horizon, horizon=horizon) for horizon in horizons],
            lambda snapshot: {"predicted": outputs_of(self._datasets, "bond_yields", [by_month[snapshot.month]])},
        )


def _benchmark_tasks(study: BondStudy, first_month: int, snapshots: list[Snapshot]) -> list[Task]:
    def inputs(snapshot: Snapshot) -> Inputs:
        curve = snapshot.curve(study.source)
        return {"returns_pct": curve.excess_returns(first_month, sorted(study.horizons), RETURN_MATURITIES)}

    context = sorted(study.horizons), first_month
    method = Method("bond", "historical_mean", outputs.historical_mean, version=VERSION, context=context)
    return walk(snapshots, [method.track()], inputs).tasks


def plan(datasets: Datasets, study: BondStudy, scope: Scope) -> Plan:
    shared = study.model_dump(include={"name", "source", "first_origin"})
    as_curve_study = CurveStudy(models=("random_walk",), first_scored_origin=study.first_origin, **shared)
    origins = Origins(datasets, as_curve_study, scope)
    sample, first_origin = _sample(datasets, study, scope.as_of), month_index(study.first_origin)
    snapshots = month_ends(datasets, range(first_origin, sample.stop), scope.as_of)
    filters = [
        _Filter(study, Chain(name, seed, study.settings, sample.start, first_origin), snapshots)
        for name in scope.models
        for seed in study.seeds
    ]

    random_walk = Forecasts(origins, "random_walk")
    forecasts = [own.forecasts(scope.horizons) for own in filters if own.chain.seed == study.seeds[0]]
    read_off = _benchmark_tasks(study, sample.start, snapshots) + random_walk.tasks
    read_off += [task for own in filters if own.chain.name.startswith("lf") for task in own.latents()]
    read_off += [task for walked in forecasts for task in walked.tasks]
    tracks = [*(fits for walked in forecasts for fits in walked.fits), *random_walk.fits.values()]
    return [
        *side_by_side(own.plan for own in filters),
        read_off,
        [task for fits in tracks for task in band_tasks(origins, origins.record(fits))],
    ]
