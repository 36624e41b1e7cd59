"""Plan one forecaster's walk through a study's origins."""

from dataclasses import replace
from functools import partial

import numpy as np

from curvehouse.errors import CurvehouseError
from curvehouse.store.results import Fit, Output
from curvehouse_flows.plans.origins import Origins
from curvehouse_flows.plans.tasks import Task, Work, or_reason, reasons, table, version_label
from curvehouse_flows.plans.tuning import Validation
from curvehouse_models.curves.history import Known
from curvehouse_models.forecasters import Forecaster
from curvehouse_models.forecasters.forests import ForestForecaster
from curvehouse_models.forecasters.learners import FeatureSetLearner
from curvehouse_models.forecasters.registry import find_forecaster
from curvehouse_models.walk_forward import NoForecast, digest, month_label


def _output(name: str, model: Forecaster, known: Known, horizon: int, seed: int) -> Output:
    place = f"The model {name!r} at origin {month_label(known.origin)}, horizon {horizon},"
    try:
        forecast = model.forecast(known, horizon, seed=digest(seed, name, known.origin, horizon))
    except NoForecast:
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


def _forecast(name: str, models: dict[int, Forecaster], known: Known, seed: int) -> list[Output]:
    return [or_reason(_output, name, model, known, horizon, seed) for horizon, model in models.items()]


class Forecasts:
    def __init__(self, origins: Origins, name: str) -> None:
        self._origins, self._name, study = origins, name, origins.study
        self.model, code = find_forecaster(name)
        self.validation: Validation | None = None
        if isinstance(self.model, ForestForecaster):
            self.model = replace(self.model, forest=study.forest.settings())
            self.validation = Validation(origins, name, self.model, study.tuning) if study.tuning else None
        macro, tuning = self.model.uses_macro and study.macro, self.validation and study.tuning
        version = version_label(self.model.version, self.model, code, study.seed, study.window, macro, tuning)
        self.fits: dict[int, list[Fit]] = {}
        for horizon in origins.scope.horizons:
            validated = self.validation and digest([fit.fingerprint for fit in self.validation.fits[horizon]])
            self.fits[horizon] = []
            for origin in origins.months:
                known, vintage = origins.digest(self.model, origin, horizon), origins.vintage(self.model, origin)
                fingerprint = digest("forecast", name, version, horizon, known, self._is_tuned(origin) and validated)
                is_real_time = vintage is None or vintage < origin
                self.fits[horizon].append(
                    Fit("forecast", name, origin, fingerprint, version, horizon, "", vintage, is_real_time)
                )

    def _is_tuned(self, origin: int) -> bool:
        return self.validation is not None and origin > self.validation.last_target

    def tasks(self) -> list[Task]:
        seconds = 0.0005
        if isinstance(self.model, ForestForecaster):
            seconds = (4 if self.model.curve_model else 13) * self.model.forest.trees * 5e-5
            seconds *= 100 if self.model.forest.engine == "sklearn" else 1
        elif isinstance(self.model, FeatureSetLearner):
            seconds = 5.0
        return [Task(fits, self._prepare, seconds) for fits in zip(*self.fits.values(), strict=True)]

    def _prepare(self, missing: list[Fit]) -> Work:
        origin, models = missing[0].origin_month, {fit.horizon_months: self.model for fit in missing}
        try:
            known = self._origins.known(self.model, origin, list(models))
        except NoForecast as error:
            return partial(reasons, str(error), len(missing))
        if isinstance(self.model, ForestForecaster) and self.validation and self._is_tuned(origin):
            models = {h: replace(self.model, split_rules=self.validation.split_rules(h)) for h in models}
        return partial(_forecast, self._name, models, known, self._origins.study.seed)
