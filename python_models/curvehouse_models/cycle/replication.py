"""The leading-indicator paper's tables, as rows. All of it is in-sample: see ``lead_lag``."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from curvehouse_models.arrays import Floats
from curvehouse_models.cycle.equations import EQUATIONS, LeadRule, fit_equations, peaks
from curvehouse_models.cycle.lead_lag import LEADS_ABOVE, loess, standardise, strength, surrogate_p_value, turns

MONTHS_BEFORE_RECESSION = 20
_RANDOM_SERIES = 1000
_MIN_SENTIMENT_MONTHS = 120
Rows = Iterator[tuple[Any, ...]]


@dataclass(frozen=True)
class Sample:
    """Complete monthly series, except that sentiment may be NaN."""

    gdp: Floats
    spread: Floats
    fed_funds: Floats
    sentiment: Floats
    is_recession: Floats
    n_learning: int


class Replication:
    """Months in the rows are positions in the sample."""

    def __init__(self, sample: Sample, rule: LeadRule, *, seed: int) -> None:
        self._sample, self._rule, self._seed, self._gdp = sample, rule, seed, standardise(sample.gdp)
        self._equations = fit_equations(sample.gdp, sample.spread, sample.fed_funds, sample.n_learning, rule)

    def coefficients(self) -> Rows:
        """Equation, term, coefficient, p-value, adjusted R2 and months used."""
        for letter, equation in self._equations.items():
            fit = equation.fit
            for i, term in enumerate(("const", *EQUATIONS[letter])):
                yield letter, term, fit.params[i], fit.pvalues[i], fit.rsquared_adj, int(fit.nobs)

    def paths(self) -> Rows:
        """Series (gdp or an equation), month, value, smoothed value, and whether that is a peak."""
        indexes = {letter: equation.index for letter, equation in self._equations.items()}
        for name, values in ({"gdp": self._gdp} | indexes).items():
            smooth = loess(values)
            yield from ((name, *row) for row in zip(range(len(values)), values, smooth, peaks(smooth), strict=True))

    def errors(self) -> Rows:
        """Equation, period, its first and last month, RMSE, and the mean and spread of a random series' RMSE."""
        n, n_learning = len(self._gdp), self._sample.n_learning
        periods = [("all", 0, n), ("learning", 0, n_learning), ("test", n_learning, n)]
        # The indicator turns on in the month after the NBER's peak.
        for peak in np.flatnonzero(np.diff(self._sample.is_recession) > 0).tolist():
            periods.append(("before recession", max(peak + 1 - MONTHS_BEFORE_RECESSION, 0), peak + 1))
        noise = np.random.default_rng(self._seed).random((_RANDOM_SERIES, n))
        noise = (noise - noise.mean(axis=1, keepdims=True)) / noise.std(axis=1, ddof=1, keepdims=True)
        for period, start, stop in periods:
            random = np.sqrt(((noise - self._gdp)[:, start:stop] ** 2).mean(axis=1))
            for letter, equation in self._equations.items():
                rmse = np.sqrt(((equation.index - self._gdp)[start:stop] ** 2).mean())
                yield letter, period, start, stop - 1, rmse, random.mean(), random.std()

    def _leaders(self) -> Iterator[tuple[str, Floats, int]]:
        sample = self._sample
        yield "spread", sample.spread, 0
        yield "minus_fed_funds", -sample.fed_funds, 0
        if "b" in self._equations:
            yield "equation_b", self._equations["b"].index, 0
        missing = np.flatnonzero(np.isnan(sample.sentiment))
        first = int(missing[-1]) + 1 if len(missing) else 0
        if first <= sample.n_learning and len(sample.gdp) - first >= _MIN_SENTIMENT_MONTHS:
            yield "sentiment", sample.sentiment[first:], first

    def leads(self) -> Rows:
        """Leader, month, running strength, whether it leads GDP then, and its whole-sample strength and p-value."""
        for name, series, first in self._leaders():
            leader, gdp = standardise(series), self._gdp[first:]
            whole = strength(turns(loess(leader), loess(gdp))), surrogate_p_value(leader, gdp, seed=self._seed)
            for month, value in enumerate(self._rule.strength(leader, gdp), first):
                yield name, month, value, value > LEADS_ABOVE, *whole


def real_time_signals(gdp: Floats, spread: Floats, fed_funds: Floats, rule: LeadRule) -> Rows:
    """Redo everything on the months known at one origin: equation, smoothed index, and its last step."""
    for letter, equation in fit_equations(gdp, spread, fed_funds, len(gdp), rule).items():
        smooth = loess(equation.index)
        yield letter, smooth[-1], smooth[-1] - smooth[-2]
