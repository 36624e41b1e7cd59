"""Choose each forest's m by recursive validation. Validation forecasts are fits, so they run once."""

import math
from dataclasses import replace
from functools import cache, partial

from curvehouse.store.results import Fit, Output
from curvehouse_flows.plans.origins import Origins
from curvehouse_flows.plans.tasks import Task, Work, or_reason, reasons, table, version_label
from curvehouse_flows.studies.curve import Tuning
from curvehouse_models.curves.history import Known
from curvehouse_models.forecasters.factors import at_decays
from curvehouse_models.forecasters.forests import ForestForecaster
from curvehouse_models.walk_forward import NoForecast, digest, month_index


def _errors(model: ForestForecaster, known: Known, later: Known, horizon: int, seed: int) -> Output:
    if model.curve_model:
        later = at_decays(later, model.curve_model, known.decays)
    responses, changes = model.responses(later, horizon)
    actual = dict(zip(responses, changes[-1 - horizon], strict=True))
    rows = [
        (response, rule, m, actual[response] - predicted)
        for response, rule, m, predicted in model.try_split_rules(known, horizon, seed=seed)
        if math.isfinite(actual.get(response, math.nan))
    ]
    return {"validation_errors": table("response split_rule columns_per_split error", rows)}


def _validate(model: ForestForecaster, known: Known, later: Known, horizon: int, seed: int) -> list[Output]:
    return [or_reason(_errors, model, known, later, horizon, seed)]


class Validation:
    def __init__(self, origins: Origins, name: str, model: ForestForecaster, tuning: Tuning) -> None:
        self._origins, self._name = origins, name
        self._model = replace(model, forest=replace(model.forest, trees=tuning.trees))
        self._outcome_model = replace(model, uses_macro=False)
        self.last_target = month_index(tuning.last_target)
        self.split_rules = cache(self._choose)
        first, seed = month_index(tuning.first_target), origins.study.seed
        version = version_label(model.version, self._model, seed)
        usable = set(origins.usable(first - max(origins.scope.horizons)))
        targets = [month for month in range(first, self.last_target + 1) if month in usable]
        self.fits: dict[int, list[Fit]] = {horizon: [] for horizon in origins.scope.horizons}
        for horizon, fits in self.fits.items():
            for origin in (month - horizon for month in targets if origins.scope.sees(self.last_target)):
                if origin in usable:
                    known = origins.digest(model, origin, horizon)
                    outcome = origins.digest(self._outcome_model, origin + horizon, horizon)
                    fingerprint = digest("tuning", name, version, horizon, known, outcome)
                    fits.append(Fit("tuning", name, origin, fingerprint, version, horizon))

    def tasks(self) -> list[Task]:
        responses = 4 if self._model.curve_model else 13
        seconds = responses * self._model.forest.trees * (0.0011 if self._model.uses_macro else 0.0003)
        return [Task([fit], self._prepare, seconds) for fits in self.fits.values() for fit in fits]

    def _prepare(self, missing: list[Fit]) -> Work:
        origin, horizon = missing[0].origin_month, missing[0].horizon_months
        try:
            known = self._origins.known(self._model, origin, [horizon])
        except NoForecast as error:
            return partial(reasons, str(error), 1)
        later = self._origins.known(self._outcome_model, origin + horizon, [horizon])
        seed = digest(self._origins.study.seed, "tuning", self._name, origin, horizon)
        return partial(_validate, self._model, known, later, horizon, seed)

    def _choose(self, horizon: int) -> dict[str, str]:
        errors = self._origins.inputs.outputs("validation_errors", self.fits[horizon])
        scores = (
            errors.assign(loss=errors["error"] ** 2)
            .groupby(["response", "split_rule"], as_index=False)
            .agg(loss=("loss", "mean"), m=("columns_per_split", "last"))
        )
        best = scores.sort_values(["loss", "m"]).drop_duplicates("response")
        return dict(zip(best["response"], best["split_rule"], strict=True))
