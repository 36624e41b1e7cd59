"""The anchored forecast's walk. It is ``combined`` unless a study names members, and it says what drives it."""

from collections.abc import Sequence

import numpy as np

from curvehouse.store.results import Fit, Output
from curvehouse_flows.engine.inputs import Input, joined
from curvehouse_flows.engine.methods import Method
from curvehouse_flows.engine.snapshots import Snapshot
from curvehouse_flows.engine.tasks import Task, table
from curvehouse_flows.engine.walk import walk
from curvehouse_flows.studies.curve.origins import Origins
from curvehouse_models.forecasters import anchored
from curvehouse_models.forecasters.anchored_targets import AnchoredTargets
from curvehouse_models.macro.activity import RELEASES

_ORIGINS_IN_A_REVISION = 2


def _forecast(horizon: int, *, model: AnchoredTargets) -> Output:
    values = model.values(horizon)
    rows = [(target, value) for target, value in zip(model.targets, values.tolist(), strict=True) if np.isfinite(value)]
    return {"forecasts": table("target forecast_pct", rows)}


def _drivers(horizon: int, *, model: AnchoredTargets) -> Output:
    rows = [
        (target, driver, part)
        for driver, parts in model.drivers(horizon).items()
        for target, part in zip(model.targets, parts.tolist(), strict=True)
        if np.isfinite(part)
    ]
    return {"drivers": table("target driver contribution_pct", rows)}


def anchored_at(origins: Origins, snapshot: Snapshot) -> Input[AnchoredTargets]:
    """It takes the whole history, whatever the study's window, and goes on without macro data where there is none."""
    history = origins.curve_at(snapshot).whole_history(origins.study.min_window_months)
    if (macro := origins.macro_at(snapshot)).vintage is None:
        return joined(AnchoredTargets, history=history)
    return joined(AnchoredTargets, history=history, releases=macro.levels(tuple(RELEASES)))


class AnchoredForecasts:
    def __init__(self, origins: Origins, name: str, horizons: Sequence[int]) -> None:
        study, snapshots = origins.study, origins.long_record
        context = {"minimum": study.min_window_months, "targets": origins.curve.targets, "macro": study.macro}
        forecast = Method("forecast", name, _forecast, version=anchored.VERSION, context=context)
        drivers = Method("drivers", name, _drivers, version=anchored.VERSION, context=context)

        self.tasks: list[Task] = []
        self.fits: dict[int, list[Fit]] = {horizon: [] for horizon in horizons}
        # Drivers take eight times the room of forecasts, so past origins keep them at the study's own horizons only.
        earlier, newest = snapshots[:-_ORIGINS_IN_A_REVISION], snapshots[-_ORIGINS_IN_A_REVISION:]
        for own, explained in ((earlier, origins.scope.horizons), (newest, horizons)):
            tracks = [forecast.track(h, horizon=h) for h in horizons] + [drivers.track(h, horizon=h) for h in explained]
            walked = walk(own, tracks, lambda snapshot: {"model": anchored_at(origins, snapshot)})
            self.tasks += walked.tasks
            for horizon, fits in zip(horizons, walked.fits, strict=False):
                self.fits[horizon] += fits
