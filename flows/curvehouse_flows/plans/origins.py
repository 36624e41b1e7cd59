"""What a curve study knows at each origin, as fingerprints when planning and as arrays when fitting."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from curvehouse_flows.plans.curve_fits import CurveFits
from curvehouse_flows.plans.inputs import Inputs
from curvehouse_flows.plans.tasks import Scope
from curvehouse_flows.studies.curve import CurveStudy
from curvehouse_models.curves.history import Known
from curvehouse_models.forecasters import Forecaster
from curvehouse_models.forecasters.factors import at_decays
from curvehouse_models.walk_forward import MAX_VINTAGE_AGE_MONTHS, NoForecast, Panel, digest, month_index


class Origins:
    def __init__(self, inputs: Inputs, study: CurveStudy, scope: Scope) -> None:
        self.inputs, self.study, self.scope = inputs, study, scope
        self.history = inputs.history(study.source, scope.horizons)
        self.curve_fits = cache(lambda name: CurveFits(inputs, study.source, name, scope))
        self._digests = cache(self._curve_digests)
        self.months = [month for month in self.usable(month_index(study.first_origin)) if scope.sees(month)]

    def usable(self, first: int) -> list[int]:
        """The months from ``first`` on that have a curve and enough history."""
        return [month for month in self.history.months if month >= first and self._digests(month)]

    def _curve_digests(self, origin: int) -> dict[int, int]:
        try:
            known = self.history.known_at(origin, self.study.window, self.scope.horizons)
        except NoForecast:
            return {}
        lags = digest(known.lags.values)
        return {horizon: digest(lags, known.digest(horizon)) for horizon in self.scope.horizons}

    def _rows(self, origin: int) -> slice:
        return self.study.window.rows(self.history.lags.first_month, origin)

    def vintage(self, model: Forecaster, origin: int) -> int | None:
        return self.inputs.vintage_at(self.study.macro, origin) if model.uses_macro else None

    def digest(self, model: Forecaster, origin: int, horizon: int) -> int:
        """Stands for everything that ``known`` would hand this model."""
        factors = model.curve_model and self.curve_fits(model.curve_model).digest(self._rows(origin))
        return digest(self._digests(origin)[horizon], factors, self.inputs.vintage_digest(self.vintage(model, origin)))

    def known(self, model: Forecaster, origin: int, horizons: Sequence[int]) -> Known:
        known = self.history.known_at(origin, self.study.window, horizons)
        if model.curve_model:
            factors, decays = self.curve_fits(model.curve_model).factors(self._rows(origin))
            known = at_decays(replace(known, factors=factors, decays=decays), model.curve_model, decays)
        if model.uses_macro:
            if (vintage := self.vintage(model, origin)) is None:
                raise NoForecast(f"no FRED-MD vintage from the {MAX_VINTAGE_AGE_MONTHS} months before the origin")
            panel, first = self.inputs.macro_lags(vintage), known.lags.first_month
            values = panel.between(first, origin)
            known = replace(known, macro=Panel(first, panel.names, values[..., :3]), macro_levels=values[..., 3])
        return known
