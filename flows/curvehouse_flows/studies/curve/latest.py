"""The outlook from the latest close, and its backtest from the middle and the end of every scored month."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd

from curvehouse.store.results import Fit, Output
from curvehouse_flows.engine.inputs import Input, joined
from curvehouse_flows.engine.methods import Inputs, Method
from curvehouse_flows.engine.records import outputs_of
from curvehouse_flows.engine.snapshots import Snapshot
from curvehouse_flows.engine.tasks import Task
from curvehouse_flows.engine.walk import walk
from curvehouse_flows.studies.curve import latest_outputs
from curvehouse_flows.studies.curve.origins import Origins
from curvehouse_models.arrays import Floats
from curvehouse_models.curves.history import HORIZONS, WholeHistory
from curvehouse_models.evaluation.ranges import Ranges
from curvehouse_models.forecasters import anchored
from curvehouse_models.forecasters.combination import COMBINED
from curvehouse_models.indicators import Indicator
from curvehouse_models.latest import forecast, policy
from curvehouse_models.latest.close import PAR_SCALE_MONTHS, Close
from curvehouse_models.latest.forecast import Latest, Past, forecast_from
from curvehouse_models.macro.activity import RELEASES
from curvehouse_models.walk_forward import month_index, month_of

_SURVEY = tuple(f"spf_bill_{ahead}" for ahead in range(5))
_EVERY_MATURITY = range(1, 361)
_HALF_WIDTH_80_IN_TYPICAL_ERRORS = float(Ranges(np.array(1.0), np.array(np.inf)).quantile(0.9))


def _past(month: int, *, history: WholeHistory, curves: Floats, bands: pd.DataFrame) -> Past:
    by_horizon = bands.pivot(index="fit_horizon", columns="target", values="half_width_80_pct")
    half_widths = by_horizon.reindex(index=HORIZONS, columns=history.targets).to_numpy(dtype=float)
    return Past(month, history, half_widths / _HALF_WIDTH_80_IN_TYPICAL_ERRORS, curves)


def _output(
    is_whole: bool,
    published: Sequence[str],
    *,
    close: Close,
    past: Past,
    releases: Floats | None = None,
    funds_rate: Indicator | None = None,
    **survey: Indicator,
) -> Output:
    latest = forecast_from(close, past, releases)
    rows = latest_outputs.whole(latest, published) if is_whole else latest_outputs.backtest(latest, published)
    return {**rows, **latest_outputs.policy_path(latest, past, funds_rate, [survey.get(name) for name in _SURVEY])}


class LatestOutlook:
    """``bands`` are the fits of the default forecast's bands. The outlook's tasks must run after them."""

    def __init__(self, origins: Origins, bands: Sequence[Fit]) -> None:
        self._origins, self._closes = origins, origins.datasets.closes(origins.study.source)
        self._month_ends = origins.long_record
        self._bands: dict[int, list[Fit]] = defaultdict(list)
        for fit in bands:
            self._bands[fit.origin_month].append(fit)
        self._bands_at = cache(self._month_of_bands)

    def _month_of_bands(self, month: int) -> Input[object]:
        """Several backtests read each."""
        return outputs_of(self._origins.datasets, "bands", self._bands[month]).read_once()

    def _mid_month(self, role: str, first_month: int) -> list[Snapshot]:
        """Days inside the months from ``first_month`` that the run covers."""
        as_of = self._origins.scope.as_of
        months = ((day, month_of(day)) for day in self._closes.days(role))
        days = [day for day, month in months if month >= first_month and (as_of is None or month <= as_of)]
        return [Snapshot(self._origins.datasets, day) for day in days]

    @property
    def newest(self) -> Snapshot:
        """The latest close."""
        return [self._month_ends[-1], *self._mid_month("latest", self._month_ends[-1].month + 1)][-1]

    def _parts(self, snapshot: Snapshot) -> dict[str, Input[Any]]:
        origins = self._origins
        # The month before may be held back, and then the history ends sooner.
        month_end = next(own for own in reversed(self._month_ends) if own.day <= snapshot.day)
        curve = origins.curve_at(month_end)
        past = joined(
            partial(_past, month_end.month),
            history=curve.whole_history(origins.study.min_window_months),
            curves=curve.zero_yields(month_end.month - PAR_SCALE_MONTHS, _EVERY_MATURITY),
            bands=self._bands_at(month_end.month),
        )
        parts: dict[str, Input[Any]] = {"close": snapshot.close(origins.study.source), "past": past}
        if (macro := origins.macro_at(snapshot)).vintage is not None:
            parts["releases"] = macro.levels(tuple(RELEASES))
        return parts

    def at(self, snapshot: Snapshot) -> Input[Latest]:
        """The forecast from a day's close, for a later step."""
        return joined(forecast_from, **self._parts(snapshot))

    def _inputs(self, snapshot: Snapshot) -> Inputs:
        wanted = ("funds_rate", *_SURVEY) if self._closes.has_us_extras else ()
        series = {name: snapshot.indicator(name, snapshot.month) for name in wanted if snapshot.has_indicator(name)}
        return self._parts(snapshot) | series

    def _walk(self, step: str, snapshots: Sequence[Snapshot]) -> list[Task]:
        versions = {"anchored": anchored.VERSION, "policy": policy.VERSION}
        is_whole, published = step == "latest", self._origins.published
        method = Method(step, COMBINED, _output, is_whole, published, version=forecast.VERSION, context=versions)
        return walk(snapshots, [method.track()], self._inputs).tasks

    def tasks(self) -> list[Task]:
        """A new day's close costs one fit here. The last two month ends are kept whole too, to say what has changed."""
        first_scored = month_index(self._origins.study.first_scored_origin)
        scored = [snapshot for snapshot in self._month_ends if snapshot.month >= first_scored]
        whole = list(dict.fromkeys([*self._month_ends[-2:], self.newest]))
        return [
            *self._walk("month_end", scored),
            *self._walk("mid_month", self._mid_month("mid_month", scored[0].month + 1) if scored else []),
            *self._walk("latest", whole),
        ]
