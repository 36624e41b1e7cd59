"""A curve study's origins, and what it hands a forecaster at each."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from curvehouse.store.results import Fit
from curvehouse_flows.engine.datasets import Datasets
from curvehouse_flows.engine.datasets.curves import KnownCurve
from curvehouse_flows.engine.datasets.fred_md import KnownMacro
from curvehouse_flows.engine.inputs import Input, joined
from curvehouse_flows.engine.records import Record
from curvehouse_flows.engine.snapshots import Snapshot, month_ends
from curvehouse_flows.engine.tasks import Scope
from curvehouse_flows.studies.curve.curve_fits import CurveFits
from curvehouse_flows.studies.curve.settings import CurveStudy
from curvehouse_models.curves.history import Known
from curvehouse_models.forecasters import Forecaster
from curvehouse_models.forecasters.inputs import assemble
from curvehouse_models.walk_forward import month_index


class Origins:
    def __init__(self, datasets: Datasets, study: CurveStudy, scope: Scope) -> None:
        self.datasets, self.study, self.scope = datasets, study, scope
        self.curve = datasets.curve(study.source, study.targets)
        self.published = study.targets or datasets.default_targets
        self.curve_fits = cache(lambda name: CurveFits(datasets, study.source, name, scope.as_of))
        first = month_index(study.first_origin)
        self.long_record = self.since(min(first, month_index(study.record_from or study.first_origin)))
        """The origins of the anchored forecast and of the two benchmarks, which cost next to nothing."""
        self.snapshots = [snapshot for snapshot in self.long_record if snapshot.month >= first]

    def since(self, first: int) -> list[Snapshot]:
        """The month ends from ``first`` on that have a curve and enough history."""
        return month_ends(self.datasets, self.curve.origins(first, self.study.window), self.scope.as_of)

    def curve_at(self, snapshot: Snapshot) -> KnownCurve:
        return snapshot.curve(self.study.source, self.study.targets)

    def macro_at(self, snapshot: Snapshot) -> KnownMacro:
        policy = self.study.macro
        return snapshot.macro(None if policy == "real_time" else self.datasets.fred_md.require(policy))

    def known(self, model: Forecaster, snapshot: Snapshot) -> Input[Known]:
        """The curve, and whatever else the model declares."""
        study, curve = self.study, self.curve_at(snapshot)
        first = curve.first_in(study.window)
        parts: dict[str, Input[Any]] = {"curve": curve.window(study.window, self.scope.horizons)}
        if model.curve_model:
            parts["curve_fits"] = self.curve_fits(model.curve_model).record.since(first, snapshot)
        if model.uses_macro:
            parts["macro"] = self.macro_at(snapshot).lags(first)
        if model.inputs:
            series = {name: snapshot.indicator(name, first) for name in model.inputs}
            parts["indicators"] = joined(dict, **series)
        return joined(partial(assemble, model), **parts)

    def record(self, fits: Sequence[Fit]) -> Record:
        """A track of forecasts, with a column for each target."""
        return Record(self.datasets, fits, "forecasts", ["forecast_pct"], self.curve.targets)
