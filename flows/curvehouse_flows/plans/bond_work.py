"""The work of the bond-return study: carry one model's particles forward, and say what each month predicts."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from curvehouse.store.results import Output, to_dates
from curvehouse_flows.plans.tasks import reason, reasons, table
from curvehouse_models.affine.investor import RISK_AVERSIONS, bond_weight
from curvehouse_models.affine.latents import FACTORS, latent_history, macro_measures, macro_regressions
from curvehouse_models.affine.model import AffineModel, AffineSettings
from curvehouse_models.affine.predictive import Predictive, credible_band, mixture_draws
from curvehouse_models.affine.pricing import ESTIMATION_MATURITIES, LONGEST
from curvehouse_models.affine.sampler import Cloud, Diagnostics
from curvehouse_models.arrays import Floats
from curvehouse_models.curves.history import MATURITIES, with_slopes
from curvehouse_models.walk_forward import NoForecast, Panel, digest

RETURN_MATURITIES = tuple(ESTIMATION_MATURITIES[1:].tolist())
_YIELDS = {name: months for name, months in MATURITIES.items() if ESTIMATION_MATURITIES[0] <= months <= LONGEST}
_TARGETS = (*_YIELDS, "2s10s")
_RETURN_COLUMNS = "maturity_months horizon_months mean_pct sd_pct lower_pct upper_pct weight_3 weight_5"


def _return_row(maturity: int, horizon: int, draws: Floats, weights: Floats) -> tuple[float, ...]:
    mean = weights @ draws
    summary = 100 * np.array([mean, np.sqrt(weights @ (draws - mean) ** 2), *credible_band(draws, weights)])
    return maturity, horizon, *summary, *(bond_weight(draws, weights, aversion) for aversion in RISK_AVERSIONS)


def historical_means(returns: list[dict[int, Floats]]) -> list[Output]:
    """The benchmark, whose outcomes are the realised returns (T, maturities) of each horizon, equally likely."""
    outputs: list[Output] = []
    for by_horizon in returns:
        rows = []
        for horizon, realised in by_horizon.items():
            for maturity, column in zip(RETURN_MATURITIES, realised.T, strict=True):
                if len(past := column[np.isfinite(column)]):
                    rows.append(_return_row(maturity, horizon, past, np.full(len(past), 1 / len(past))))
        outputs.append({"bond_returns": table(_RETURN_COLUMNS, rows)})
    return outputs


def yield_forecasts(origins: list[pd.DataFrame]) -> list[Output]:
    """Rows of ``bond_yields`` for each origin, in the shape of any other forecaster's output."""
    return [{"forecasts": {name: rows[name].tolist() for name in ("target", "forecast_pct")}} for rows in origins]


@dataclass(frozen=True)
class Chain:
    """One model and seed. ``yields`` (T, 7) ends at the last month wanted; rows count from ``first_month``."""

    name: str
    seed: int
    settings: AffineSettings
    horizons: tuple[int, ...]
    first_month: int
    n_warm_up: int
    yields: Floats
    saved: tuple[int, bytes] | None
    """A row and its particles. Without them the chain is replayed from the warm-up, to the same bits."""

    def _clouds(self, model: AffineModel) -> Iterator[tuple[int, Cloud, Diagnostics | None]]:
        def rng(row: int) -> np.random.Generator:
            return np.random.default_rng(digest(self.seed, self.name, self.first_month + row))

        if self.saved:
            start, stored = self.saved[0], np.frombuffer(self.saved[1]).reshape(self.settings.particles, -1)
            cloud, diagnostics = Cloud(stored[:, 1:].copy(), stored[:, 0].copy()), None
        else:
            start = self.n_warm_up - 1
            cloud, diagnostics = model.start(rng(start))
        yield start, cloud, diagnostics
        for row in range(start + 1, len(self.yields)):
            cloud, diagnostics = model.update(cloud, self.yields[: row + 1], rng(row))
            yield row, cloud, diagnostics

    def _predictions(self, model: AffineModel, row: int, cloud: Cloud) -> Output:
        predictive, weights = Predictive(cloud.particles, model.w, self.yields[: row + 1]), cloud.weights
        returns = [
            _return_row(maturity, h, *mixture_draws(*predictive.excess_return(maturity, h), weights))
            for h in self.horizons
            for maturity in RETURN_MATURITIES
            if maturity > h
        ]
        forecasts = []
        for h in self.horizons:
            yields = np.array([1200 * weights @ predictive.expected_yield(months, h) for months in _YIELDS.values()])
            forecasts += [(h, *item) for item in zip(_TARGETS, with_slopes(_TARGETS, yields), strict=True)]
        premia = 1200 * predictive.term_premia()
        by_year = [
            (n, weights @ premia[:, n - 1], *credible_band(premia[:, n - 1], weights))
            for n in range(12, LONGEST + 1, 12)
        ]
        return {
            "bond_returns": table(_RETURN_COLUMNS, returns),
            "bond_yields": table("horizon_months target forecast_pct", forecasts),
            "term_premia": table("maturity_months term_premium_pct lower_pct upper_pct", by_year),
        }

    def advance(self, count: int) -> list[Output]:
        """Outputs for the last ``count`` months. The very last also holds the particles."""
        model, outputs = AffineModel(self.name, self.yields[: self.n_warm_up], self.settings), []
        try:
            for row, cloud, found in self._clouds(model):
                if found and row >= len(self.yields) - count:
                    summary = [(found.effective_size, found.n_moves, found.acceptance, found.log_evidence)]
                    diagnostics = table("effective_size n_moves acceptance_rate log_evidence", summary)
                    outputs.append({**self._predictions(model, row, cloud), "bond_sampler": diagnostics})
        except NoForecast as error:
            return reasons(str(error), count)
        outputs[-1]["particles"] = {"particles": [np.column_stack([cloud.log_weights, cloud.particles]).tobytes()]}
        return list(outputs)

    def latents(self, macro: Panel | None) -> list[Output]:
        """The latent factors under the last month's posterior, and their regressions on ``macro``."""
        model = AffineModel(self.name, self.yields[: self.n_warm_up], self.settings)
        try:
            *_, (_, cloud, _) = self._clouds(model)
        except NoForecast as error:
            return [reason(error)]
        months, measures = self.first_month + np.arange(len(self.yields)), None
        if macro is not None:
            values = macro.between(months[0] - 12, months[-1])
            measures = {
                name: series[12:]
                for name, series in macro_measures(macro.names, values[..., 0], values[..., 1]).items()
            }
        paths, regressions = [], []
        for factor in model.latents.tolist():
            history = 1200 * latent_history(cloud, model.w, self.yields, factor)
            paths += [(FACTORS[factor], month, *row) for month, row in zip(to_dates(months), history, strict=True)]
            for part, column in (("factor", 0), ("spanned", 3), ("hidden", 4)) if measures else ():
                regressions += [
                    (FACTORS[factor], part, *row) for row in macro_regressions(history[:, column], measures or {})
                ]
        return [
            {
                "latent_factors": table("factor month mean_pct lower_pct upper_pct spanned_pct hidden_pct", paths),
                "latent_regressions": table("factor part regressors term coefficient p_value adjusted_r2", regressions),
            }
        ]
