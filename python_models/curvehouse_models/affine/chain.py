"""Carry one model's particles from month to month, and summarise what each month's posterior predicts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from curvehouse_models.affine.investor import RISK_AVERSIONS, bond_weight
from curvehouse_models.affine.latents import FACTORS, latent_history, macro_measures, macro_regressions
from curvehouse_models.affine.model import AffineModel, AffineSettings
from curvehouse_models.affine.predictive import Predictive, credible_band, mixture_draws
from curvehouse_models.affine.pricing import ESTIMATION_MATURITIES, LONGEST
from curvehouse_models.affine.sampler import Cloud, Diagnostics
from curvehouse_models.arrays import Floats
from curvehouse_models.curves.targets import maturities_of, parse_target, with_spreads
from curvehouse_models.walk_forward import Panel, digest

RETURN_MATURITIES = tuple(ESTIMATION_MATURITIES[1:].tolist())
MACRO_LEAD_MONTHS = 12
"""The macro measures are yearly changes, so their series must start this long before the yields."""
Row = tuple[object, ...]


def covered_targets(targets: Sequence[str]) -> tuple[str, ...]:
    """Those whose legs all lie among the maturities that the model is estimated on."""
    legs = {name: parse_target(name).maturities for name in targets}
    return tuple(
        name for name, months in legs.items() if ESTIMATION_MATURITIES[0] <= months[0] and months[-1] <= LONGEST
    )


def _return_row(maturity: int, horizon: int, draws: Floats, weights: Floats) -> Row:
    mean = weights @ draws
    summary = 100 * np.array([mean, np.sqrt(weights @ (draws - mean) ** 2), *credible_band(draws, weights)])
    return maturity, horizon, *summary, *(bond_weight(draws, weights, aversion) for aversion in RISK_AVERSIONS)


def historical_returns(returns_pct: dict[int, Floats]) -> Iterator[Row]:
    """The benchmark, whose outcomes are the realised returns (T, maturities) of each horizon, equally likely."""
    for horizon, realised in returns_pct.items():
        for maturity, column in zip(RETURN_MATURITIES, realised.T / 100, strict=True):
            if len(past := column[np.isfinite(column)]):
                yield _return_row(maturity, horizon, past, np.full(len(past), 1 / len(past)))


@dataclass(frozen=True)
class Posterior:
    """The particles after the last month of ``yields`` (T, 7)."""

    model: AffineModel
    yields: Floats
    cloud: Cloud
    diagnostics: Diagnostics | None
    """None for particles that were saved earlier."""

    @cached_property
    def _predictive(self) -> Predictive:
        return Predictive(self.cloud.particles, self.model.w, self.yields)

    @cached_property
    def _weights(self) -> Floats:
        return self.cloud.weights

    def to_bytes(self) -> bytes:
        """A row of doubles for each particle, its log weight first."""
        return np.column_stack([self.cloud.log_weights, self.cloud.particles]).tobytes()

    def returns(self, horizon: int) -> Iterator[Row]:
        for maturity in (months for months in RETURN_MATURITIES if months > horizon):
            draws = mixture_draws(*self._predictive.excess_return(maturity, horizon), self._weights)
            yield _return_row(maturity, horizon, *draws)

    def forecasts(self, targets: Sequence[str], horizon: int) -> Floats:
        expected = (self._predictive.expected_yield(months, horizon) for months in maturities_of(targets).values())
        return with_spreads(targets, np.array([1200 * self._weights @ own for own in expected]))

    def term_premia(self) -> Iterator[Row]:
        premia = 1200 * self._predictive.term_premia()
        for months in range(12, LONGEST + 1, 12):
            own = premia[:, months - 1]
            yield months, self._weights @ own, *credible_band(own, self._weights)

    def latent_factors(self) -> dict[str, Floats]:
        """By factor, its history (T, 5): the mean, the band's two ends, and the spanned and the hidden part."""
        factors = self.model.latents.tolist()
        return {FACTORS[i]: 1200 * latent_history(self.cloud, self.model.w, self.yields, i) for i in factors}


def latent_regressions(factors: dict[str, Floats], macro: Panel) -> Iterator[Row]:
    """Each factor and its two parts on macro measures. ``macro`` holds transformed values and levels."""
    measures = macro_measures(macro.names, macro.values[..., 0], macro.values[..., 1])
    if not measures:
        return
    measures = {name: series[MACRO_LEAD_MONTHS:] for name, series in measures.items()}
    for name, history in factors.items():
        for part, column in (("factor", 0), ("spanned", 3), ("hidden", 4)):
            yield from ((name, part, *row) for row in macro_regressions(history[:, column], measures))


@dataclass(frozen=True)
class Chain:
    """One model and seed. Its sample starts in ``first_month``, and its warm-up ends in ``first_origin``."""

    name: str
    seed: int
    settings: AffineSettings
    first_month: int
    first_origin: int

    def _rng(self, month: int) -> np.random.Generator:
        return np.random.default_rng(digest(self.seed, self.name, month))

    def posteriors(self, yields_pct: Floats, saved: tuple[int, bytes] | None) -> Iterator[tuple[int, Posterior]]:
        """Each month and its posterior, up to the last row of ``yields_pct`` (T, 7).

        It starts from the month and particles in ``saved``. Without them it replays the warm-up, to the same bits.
        """
        yields = np.ascontiguousarray(yields_pct / 1200)

        def until(month: int) -> Floats:
            return yields[: month + 1 - self.first_month]

        model = AffineModel(self.name, until(self.first_origin), self.settings)
        if saved:
            start, stored = saved[0], np.frombuffer(saved[1]).reshape(self.settings.particles, -1)
            cloud, diagnostics = Cloud(stored[:, 1:].copy(), stored[:, 0].copy()), None
        else:
            start = self.first_origin
            cloud, diagnostics = model.start(self._rng(start))
        yield start, Posterior(model, until(start), cloud, diagnostics)
        for month in range(start + 1, self.first_month + len(yields)):
            cloud, diagnostics = model.update(cloud, until(month), self._rng(month))
            yield month, Posterior(model, until(month), cloud, diagnostics)
