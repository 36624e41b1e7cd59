"""Plan one curve model's fits, a month each, for one source."""

from functools import cached_property, partial
from itertools import groupby

import numpy as np

from curvehouse.store.results import Fit, Output
from curvehouse_flows.plans.inputs import Inputs
from curvehouse_flows.plans.tasks import Plan, Scope, Task, Work, reason, version_label
from curvehouse_models.arrays import Floats
from curvehouse_models.curves.models import CURVE_MODELS
from curvehouse_models.curves.svensson import CurveFit, fit_betas, search_decays
from curvehouse_models.walk_forward import NoForecast, digest, month_index

# The paper's in-sample period. Fits up to its end have seen later months, and say so.
_POOLED_MONTHS = range(month_index("1986-05"), month_index("2014-12") + 1)
_COLUMNS = ["beta0", "beta1", "beta2", "beta3", "lambda1", "lambda2"]
_SECONDS = {"fixed": 0.0001, "pooled": 0.0005, "global": 0.003, "swarm": 0.1}
Curve = tuple[Floats, Floats]


def _fit_months(name: str, curves: dict[int, Curve], earlier: CurveFit | None, pool: list[Curve]) -> list[Output]:
    if pool:
        decays = search_decays(pool[-1][0], np.array([yields for _, yields in pool]))
        earlier = fit_betas(*pool[-1], decays)
    outputs: list[Output] = []
    for month, curve in curves.items():
        try:
            earlier = CURVE_MODELS[name].fit(*curve, earlier, seed=digest(name, month))
        except NoForecast as error:
            outputs.append(reason(error))
            earlier = earlier if pool else None
            continue
        row = np.full(6, np.nan)
        row[: len(earlier.betas)], row[4 : 4 + len(earlier.decays)] = earlier.betas, earlier.decays
        columns = dict(zip(_COLUMNS, row[:, None].tolist(), strict=True))
        outputs.append({"curve_fits": columns | {"rmse_pct": [earlier.rmse_pct]}})
    return outputs


class CurveFits:
    def __init__(self, inputs: Inputs, source: str, name: str, scope: Scope) -> None:
        self._inputs, self._name, self._model = inputs, name, CURVE_MODELS[name]
        history = inputs.history(source)
        self._first_month = history.lags.first_month
        self._curves = {month: history.curve(month) for month in history.months if scope.sees(month)}
        self._pool: list[Curve] = []
        if self._model.method == "pooled":
            last = self._curves.get(_POOLED_MONTHS[-1])
            if last is None:
                self._curves = {}
            pool = (curve for month, curve in self._curves.items() if month in _POOLED_MONTHS)
            self._pool = [curve for curve in pool if last and np.array_equal(curve[0], last[0])]

        version = version_label(self._model.version, self._model)
        shared = digest(*(yields for _, yields in self._pool))
        self.fits: list[Fit] = []
        for month, curve in self._curves.items():
            fingerprint = digest("curve", name, version, month, *curve, shared)
            is_real_time = not self._pool or month >= _POOLED_MONTHS[-1]
            self.fits.append(Fit("curve", name, month, fingerprint, version, is_real_time=is_real_time))
            if self._model.method == "swarm":  # each month starts from the one before
                shared = fingerprint
        self._fingerprints = np.zeros(len(history.values), dtype=np.int64)
        for fit in self.fits:
            self._fingerprints[fit.origin_month - self._first_month] = fit.fingerprint

    def plan(self) -> Plan:
        seconds = _SECONDS[self._model.method]
        if self._model.method != "swarm":
            return [[Task(self.fits, self._prepare, seconds)]]
        years = groupby(self.fits, key=lambda fit: fit.origin_month // 12)
        return [[Task(list(fits), self._prepare, seconds)] for _, fits in years]

    def _prepare(self, missing: list[Fit]) -> Work:
        earlier, position = None, self.fits.index(missing[0])
        if self._model.method == "swarm" and position:
            for row in self._inputs.outputs("curve_fits", [self.fits[position - 1]])[_COLUMNS].to_numpy():
                earlier = CurveFit(row[:4], row[4:], np.nan)
        curves = {fit.origin_month: self._curves[fit.origin_month] for fit in missing}
        return partial(_fit_months, self._name, curves, earlier, self._pool)

    def digest(self, rows: slice) -> int:
        """Stands for the fits in these rows of the history."""
        return digest(self._fingerprints[rows])

    @cached_property
    def _table(self) -> Floats:
        stored = self._inputs.outputs("curve_fits", self.fits)
        table = np.full((len(self._fingerprints), 6), np.nan)
        rows = stored["origin_month"] - self._first_month
        table[rows] = stored[_COLUMNS].to_numpy(dtype=float)
        return table

    def factors(self, rows: slice) -> tuple[Floats, Floats]:
        """The betas in these rows, and the last row's decays. Call it once the fits are done."""
        humps = self._model.humps
        return self._table[rows, : 2 + humps].copy(), self._table[rows][-1, 4 : 4 + humps].copy()
