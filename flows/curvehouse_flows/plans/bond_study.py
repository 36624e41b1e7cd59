"""Plan the bond-return study: a chain of monthly updates for each model and seed, and what is read off it."""

from functools import partial
from itertools import groupby

import numpy as np

from curvehouse.store import features
from curvehouse.store.results import Fit
from curvehouse_flows.plans.bands import bands_task
from curvehouse_flows.plans.bond_work import RETURN_MATURITIES, Chain, historical_means, yield_forecasts
from curvehouse_flows.plans.forecasts import Forecasts
from curvehouse_flows.plans.inputs import Inputs, MissingData
from curvehouse_flows.plans.origins import Origins
from curvehouse_flows.plans.tasks import Plan, Scope, Task, Work, side_by_side, version_label
from curvehouse_flows.studies.bonds import BondStudy
from curvehouse_flows.studies.curve import CurveStudy
from curvehouse_models.affine.model import VERSION
from curvehouse_models.affine.pricing import ESTIMATION_MATURITIES
from curvehouse_models.arrays import Floats
from curvehouse_models.evaluation.bands import volatility
from curvehouse_models.walk_forward import Panel, digest, month_index, realised

_MIN_WARM_UP_MONTHS = 120


def _sample(inputs: Inputs, study: BondStudy, scope: Scope) -> tuple[int, Floats]:
    """The first month and the yields of the unbroken run of months around the warm-up's end."""
    panel = Panel(*features.zero_yields(inputs.connection, study.source, ESTIMATION_MATURITIES.tolist()))
    first, origin = month_index(study.first_month), month_index(study.first_origin)
    last = panel.first_month + len(panel.values) - 1 if scope.as_of is None else scope.as_of
    yields = panel.between(min(first, origin), max(last, origin) + 1)[..., 0] / 1200
    yields[max(last + 1 - first, 0) :] = np.nan
    gaps = first + np.flatnonzero(np.isnan(yields).any(axis=1))
    start, stop = int(gaps[gaps <= origin].max(initial=first - 1)) + 1, int(gaps[gaps > origin].min())
    if origin + 1 - start < _MIN_WARM_UP_MONTHS:
        raise MissingData(
            f"The study needs 1- to 10-year yields of {study.source!r} for {_MIN_WARM_UP_MONTHS} months in a row up to "
            f"first_origin, {study.first_origin}. Load more, or copy the study and choose a later first_origin."
        )
    return start, np.ascontiguousarray(yields[start - first : stop - first])


class _Filter:
    """One model and seed: a fit for each month, each of which depends on the one before."""

    def __init__(
        self, inputs: Inputs, study: BondStudy, name: str, seed: int, first_month: int, yields: Floats
    ) -> None:
        self._inputs, self._study, self._name, self._seed = inputs, study, name, seed
        self._first_month, self._yields = first_month, yields
        self._n_warm_up = month_index(study.first_origin) + 1 - first_month
        version = version_label(VERSION, study.settings, sorted(study.horizons), seed, first_month, study.first_origin)
        self.fits, chain = [], digest("bond", name, version, yields[: self._n_warm_up])
        for row in range(self._n_warm_up - 1, len(yields)):
            chain = digest(chain, yields[row])
            self.fits.append(Fit("bond", name, first_month + row, chain, version, variant=str(seed)))

    def _chain(self, last_month: int, resume_by: int) -> Chain:
        stored = self._inputs.outputs("particles", [fit for fit in self.fits if fit.origin_month <= resume_by])
        saved = None
        if not stored.empty:
            saved = int(stored["origin_month"].iloc[-1]) - self._first_month, bytes(stored["particles"].iloc[-1])
        yields, study = self._yields[: last_month + 1 - self._first_month], self._study
        return Chain(
            self._name, self._seed, study.settings, study.horizons, self._first_month, self._n_warm_up, yields, saved
        )

    def _prepare(self, missing: list[Fit]) -> Work:
        return partial(self._chain(missing[-1].origin_month, missing[0].origin_month - 1).advance, len(missing))

    def plan(self) -> Plan:
        years = groupby(self.fits, key=lambda fit: fit.origin_month // 12)
        return [[Task(list(fits), self._prepare, self._study.particles * 0.0004)] for _, fits in years]

    def latents_task(self) -> Task:
        last = self.fits[-1]
        vintage = self._inputs.vintage_at("real_time", last.origin_month)
        fingerprint = digest("latents", last.fingerprint, self._inputs.vintage_digest(vintage))

        def prepare(_: list[Fit]) -> Work:
            macro = None if vintage is None else Panel(*features.macro_series(self._inputs.connection, vintage))
            return partial(self._chain(last.origin_month, last.origin_month).latents, macro)

        fit = last._replace(step="latents", fingerprint=fingerprint, macro_vintage_month=vintage, is_real_time=False)
        return Task([fit], prepare, 1.0)

    def forecasts_task(self, horizon: int) -> Task:
        """Give the chain's yield forecasts their places beside the other forecasters'."""
        fits = [
            fit._replace(
                step="forecast", fingerprint=digest(fit.fingerprint, horizon), horizon_months=horizon, variant=""
            )
            for fit in self.fits
        ]

        def prepare(missing: list[Fit]) -> Work:
            stored = self._inputs.outputs("bond_yields", self.fits)
            stored = stored[stored["horizon_months"] == horizon]
            rows = [stored[stored["origin_month"] == fit.origin_month] for fit in missing]
            return partial(yield_forecasts, rows)

        return Task(fits, prepare, 0.0005)


def _benchmark_task(inputs: Inputs, study: BondStudy, first_month: int, last_month: int) -> Task:
    returns = {}
    for horizon in sorted(study.horizons):
        panel = Panel(*features.excess_returns(inputs.connection, study.source, horizon, RETURN_MATURITIES))
        returns[horizon] = panel.between(first_month, last_month)[..., 0] / 100

    def known(origin: int) -> dict[int, Floats]:
        return {h: realised(values[: origin + 1 - first_month], h) for h, values in returns.items()}

    version = version_label(VERSION, list(returns), first_month)
    fits = [
        Fit("bond", "historical_mean", origin, digest("historical_mean", version, *known(origin).values()), version)
        for origin in range(month_index(study.first_origin), last_month + 1)
    ]
    return Task(fits, lambda missing: partial(historical_means, [known(fit.origin_month) for fit in missing]), 0.02)


def plan_bond_study(inputs: Inputs, study: BondStudy, scope: Scope) -> Plan:
    shared = study.model_dump(include={"name", "source", "first_origin", "first_scored_origin"})
    origins = Origins(inputs, CurveStudy(models=("random_walk",), **shared), scope)
    first_month, yields = _sample(inputs, study, scope)
    filters = {
        (name, seed): _Filter(inputs, study, name, seed, first_month, yields)
        for name in scope.models
        for seed in study.seeds
    }

    random_walk = Forecasts(origins, "random_walk")
    forecasts = [filters[name, study.seeds[0]].forecasts_task(h) for name in scope.models for h in scope.horizons]
    latents = [chain.latents_task() for (name, _), chain in filters.items() if name.startswith("lf")]
    benchmark = _benchmark_task(inputs, study, first_month, first_month + len(yields) - 1)
    tracks = [*(list(task.fits) for task in forecasts), *random_walk.fits.values()]
    scale = volatility(origins.history.values)
    return [
        *side_by_side(chain.plan() for chain in filters.values()),
        [benchmark, *latents, *forecasts, *random_walk.tasks()],
        [bands_task(origins, fits, scale, fits[0].horizon_months) for fits in tracks],
    ]
