"""The paper's six regressions of detrended GDP on the spread and the funds rate of the same month."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from curvehouse_models.arrays import Bools, Floats
from curvehouse_models.cycle.lead_lag import LEADS_ABOVE, loess, running_strength, standardise, turns
from curvehouse_models.walk_forward import MIN_TRAINING_ROWS

EQUATIONS = {
    "a": ("spread",),
    "b": ("fed_funds", "spread"),
    "c": ("spread",),
    "d": ("fed_funds", "spread"),
    "e": ("fed_funds",),
    "f": ("fed_funds", "spread", "spread_squared"),
}
_ONLY_WHILE_LEADING = ("c", "d")


@dataclass(frozen=True)
class LeadRule:
    window: int = 9
    is_centred: bool = True

    def strength(self, leader: Floats, target: Floats) -> Floats:
        """Of two standardised series, which are smoothed first."""
        return running_strength(turns(loess(leader), loess(target)), self.window, is_centred=self.is_centred)


@dataclass(frozen=True)
class Equation:
    fit: Any
    """statsmodels' least-squares result; the constant comes first."""
    index: Floats
    """The prediction for every month, scaled to unit standard deviation as GDP is."""


def fit_equations(
    gdp: Floats, spread: Floats, fed_funds: Floats, n_learning: int, rule: LeadRule
) -> dict[str, Equation]:
    """Fit on the first ``n_learning`` months. ``gdp`` may end before the rates do."""
    from statsmodels.regression.linear_model import OLS

    y, terms = standardise(gdp), {"spread": standardise(spread), "fed_funds": standardise(fed_funds)}
    terms["spread_squared"] = terms["spread"] ** 2
    leads: dict[str, Bools] = {
        name: rule.strength(sign * terms[name][: len(y)], y) > LEADS_ABOVE
        for name, sign in (("spread", 1), ("fed_funds", -1))
    }
    equations = {}
    for letter, names in EQUATIONS.items():
        x = np.column_stack([np.ones(len(spread)), *(terms[name] for name in names)])
        rows = np.arange(len(y)) < n_learning
        if letter in _ONLY_WHILE_LEADING:
            rows &= np.all([leads[name] for name in names], axis=0)
        if rows.sum() >= MIN_TRAINING_ROWS:
            fit = OLS(y[rows], x[: len(y)][rows]).fit()
            predicted = x @ fit.params
            equations[letter] = Equation(fit, (predicted - predicted.mean()) / predicted.std(ddof=1))
    return equations


def peaks(smooth: Floats, radius: int = 12) -> Bools:
    """The months that are the highest within ``radius`` months on each side, away from the ends."""
    highest = np.lib.stride_tricks.sliding_window_view(np.pad(smooth, radius, mode="edge"), 2 * radius + 1).max(axis=1)
    is_peak: Bools = smooth >= highest
    is_peak[0] = is_peak[-1] = False
    return is_peak
