"""Choose each forest's m. Validation forecasts are fits, and so is the choice, so each is made once."""

from dataclasses import replace
from functools import partial

import pandas as pd

from curvehouse.store.results import Output
from curvehouse_flows.engine.inputs import Input
from curvehouse_flows.engine.methods import Inputs, Method
from curvehouse_flows.engine.records import outputs_of
from curvehouse_flows.engine.snapshots import Snapshot, month_ends
from curvehouse_flows.engine.tasks import Task, table
from curvehouse_flows.engine.walk import walk
from curvehouse_flows.studies.curve.origins import Origins
from curvehouse_flows.studies.curve.settings import Tuning
from curvehouse_models.curves.history import Known
from curvehouse_models.forecasters.forests import ForestForecaster
from curvehouse_models.forecasters.tuning import best_split_rules, validation_errors
from curvehouse_models.walk_forward import digest, month_index


def _validate(name: str, model: ForestForecaster, seed: int, horizon: int, *, earlier: Known, known: Known) -> Output:
    seed = digest(seed, "tuning", name, earlier.origin, horizon)
    rows = list(validation_errors(model, earlier, known, horizon, seed=seed))
    return {"validation_errors": table("response split_rule columns_per_split error", rows)}


def _choose(*, errors: pd.DataFrame) -> Output:
    return {"split_rules": table("response split_rule", list(best_split_rules(errors).items()))}


class Validation:
    """A validation forecast stands in the ledger at the month in which its error became known."""

    def __init__(self, origins: Origins, name: str, model: ForestForecaster, tuning: Tuning) -> None:
        self._origins, self._model = origins, model
        first_target, self.last_target = month_index(tuning.first_target), month_index(tuning.last_target)
        self._snapshots = {own.month: own for own in origins.since(first_target - max(origins.scope.horizons))}
        smaller = replace(model, forest=replace(model.forest, trees=tuning.trees))
        validate = Method("tuning", name, _validate, name, smaller, origins.study.seed, version=model.version)
        choose = Method("split_rules", name, _choose, version=1, context=validate.label)

        self.validations: list[Task] = []
        self.choices: list[Task] = []
        self.split_rules: dict[int, Input[object]] = {}
        at_the_end = month_ends(origins.datasets, [self.last_target], origins.scope.as_of)
        for horizon in origins.scope.horizons if at_the_end else ():
            months = (month for month in range(first_target, self.last_target + 1) if month in self._snapshots)
            targets = [self._snapshots[month] for month in months if month - horizon in self._snapshots]
            errors = walk(targets, [validate.track(horizon, horizon=horizon)], partial(self._inputs, horizon))
            inputs = {"errors": outputs_of(origins.datasets, "validation_errors", errors.fits[0])}
            choice = walk(at_the_end, [choose.track(horizon=horizon, inputs=inputs)], lambda _: {})
            self.validations += errors.tasks
            self.choices += choice.tasks
            self.split_rules[horizon] = outputs_of(origins.datasets, "split_rules", choice.fits[0])

    def _inputs(self, horizon: int, snapshot: Snapshot) -> Inputs:
        return {
            "earlier": self._origins.known(self._model, self._snapshots[snapshot.month - horizon]),
            "known": self._origins.known(replace(self._model, uses_macro=False), snapshot),
        }
