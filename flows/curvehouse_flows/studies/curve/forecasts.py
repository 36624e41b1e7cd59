"""One forecaster's walk through a study's origins."""

from dataclasses import replace

import numpy as np
import pandas as pd

from curvehouse.errors import CurvehouseError
from curvehouse.store.results import Fit, Output
from curvehouse_flows.engine.methods import Inputs, Method
from curvehouse_flows.engine.snapshots import Snapshot
from curvehouse_flows.engine.tasks import Task, table
from curvehouse_flows.engine.walk import walk
from curvehouse_flows.studies.curve.origins import Origins
from curvehouse_flows.studies.curve.tuning import Validation
from curvehouse_models.curves.history import Known
from curvehouse_models.curves.models import CURVE_MODELS
from curvehouse_models.forecasters import Forecaster
from curvehouse_models.forecasters.forests import ForestForecaster
from curvehouse_models.forecasters.registry import find_forecaster
from curvehouse_models.walk_forward import NoForecast, digest, month_label

BENCHMARKS = ("random_walk", "forward")


def _forecast(
    name: str, model: Forecaster, seed: int, horizon: int, *, known: Known, rules: pd.DataFrame | None = None
) -> Output:
    if rules is not None and isinstance(model, ForestForecaster):
        model = replace(model, split_rules=dict(zip(rules["response"], rules["split_rule"], strict=True)))
    place = f"The model {name!r} at origin {month_label(known.origin)}, horizon {horizon},"
    try:
        forecast = model.forecast(known.at_horizon(horizon), horizon, seed=digest(seed, name, known.origin, horizon))
    except (NoForecast, MemoryError):
        raise
    except Exception as error:
        raise CurvehouseError(f"{place} failed with {error!r}. Fix it, or leave it out with --models.") from error
    values = np.asarray(forecast.values_pct, dtype=float)
    if values.shape != (len(known.targets),) or not np.isfinite(values).all():
        raise CurvehouseError(f"{place} did not return one finite number for each target. It can raise NoForecast.")
    shares = [(response, *item) for response, series in forecast.importance.items() for item in series.items()]
    return {
        "forecasts": {"target": known.targets, "forecast_pct": values.tolist()},
        "importances": table("response series share", shares),
    }


def _load(name: str) -> tuple[Forecaster, str]:
    try:
        model, code = find_forecaster(name)
    except Exception as error:
        raise CurvehouseError(
            f"The model {name!r} cannot be loaded: {error!r}. Fix or reinstall its package."
        ) from error
    if model.curve_model not in (None, *CURVE_MODELS):
        raise CurvehouseError(f"The model {name!r} needs a curve_model from {', '.join(CURVE_MODELS)}.")
    if isinstance(model.inputs, str):
        raise CurvehouseError(f"The inputs of the model {name!r} must be a tuple, such as ({model.inputs!r},).")
    return model, code


class Forecasts:
    def __init__(self, origins: Origins, name: str) -> None:
        self._origins, study = origins, origins.study
        self.model, code = _load(name)
        self.validation: Validation | None = None
        if isinstance(self.model, ForestForecaster):
            self.model = replace(self.model, forest=study.forest.settings())
            self.validation = Validation(origins, name, self.model, study.tuning) if study.tuning else None
        context = {
            "code": code,
            "window": study.window,
            "targets": origins.curve.targets,
            "macro": study.macro if self.model.uses_macro else None,
            "tuning": study.tuning if self.validation else None,
        }
        self._method = Method(
            "forecast", name, _forecast, name, self.model, study.seed, version=self.model.version, context=context
        )
        self.tasks: list[Task] = []
        self.fits: dict[int, list[Fit]] = {horizon: [] for horizon in origins.scope.horizons}

        snapshots = origins.long_record if name in BENCHMARKS else origins.snapshots
        last_untuned = self.validation.last_target if self.validation else np.inf
        self._walk([snapshot for snapshot in snapshots if snapshot.month <= last_untuned], {})
        if self.validation:
            tuned = [snapshot for snapshot in snapshots if snapshot.month > last_untuned]
            self._walk(tuned, {h: {"rules": rules} for h, rules in self.validation.split_rules.items()})

    def _walk(self, snapshots: list[Snapshot], by_horizon: dict[int, Inputs]) -> None:
        tracks = [self._method.track(h, horizon=h, inputs=by_horizon.get(h)) for h in self.fits]
        walked = walk(snapshots, tracks, lambda snapshot: {"known": self._origins.known(self.model, snapshot)})
        self.tasks += walked.tasks
        for own, fits in zip(self.fits.values(), walked.fits, strict=True):
            own += fits
