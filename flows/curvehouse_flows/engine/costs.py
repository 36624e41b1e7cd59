"""What fits cost, as measured on this warehouse's own runs."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from statistics import fmean, median_low
from typing import NamedTuple

from curvehouse.store.results import CostKey, Fit

_RECENT_TASKS = 25


def cost_key(fit: Fit) -> CostKey:
    return fit.step, fit.model, fit.variant.feature_set or ""


class Estimate(NamedTuple):
    seconds: float
    """On one core, for the fits of a kind that has been timed."""
    n_untimed: int


class Costs:
    """The low median of each kind's stored cost and recent tasks, so that a first task's imports do not count."""

    def __init__(self, stored: dict[CostKey, float]) -> None:
        self.seconds = dict(stored)
        self._recent: dict[CostKey, deque[float]] = defaultdict(lambda: deque(maxlen=_RECENT_TASKS))
        for key, seconds in stored.items():
            self._recent[key].append(seconds)

    def record(self, timed: Iterable[tuple[Fit, float]]) -> None:
        """Takes one task's fits. They count by their mean, since the first may do work that the others share."""
        by_kind = defaultdict(list)
        for fit, seconds in timed:
            by_kind[cost_key(fit)].append(seconds)
        for key, own in by_kind.items():
            self._recent[key].append(fmean(own))
            self.seconds[key] = median_low(self._recent[key])

    def estimate(self, counts: Counter[CostKey]) -> Estimate:
        return Estimate(
            sum(count * self.seconds.get(key, 0.0) for key, count in counts.items()),
            sum(count for key, count in counts.items() if key not in self.seconds),
        )


def count_kinds(fits: Iterable[Fit]) -> Counter[CostKey]:
    return Counter(map(cost_key, fits))
