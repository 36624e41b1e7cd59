"""What fits cost, as measured on this warehouse's own runs."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from statistics import median
from typing import NamedTuple

from curvehouse.store.results import CostKey, Fit

_RECENT_FITS = 25


def cost_key(fit: Fit) -> CostKey:
    return fit.step, fit.model, fit.variant.feature_set or ""


class Estimate(NamedTuple):
    seconds: float
    """On one core, for the fits of a kind that has been timed."""
    n_untimed: int


class Costs:
    """The median of each kind's recent fits, so that the compiling and importing of a first one count for little."""

    def __init__(self, stored: dict[CostKey, float]) -> None:
        self.seconds = dict(stored)
        self._recent: dict[CostKey, deque[float]] = defaultdict(lambda: deque(maxlen=_RECENT_FITS))

    def record(self, fit: Fit, seconds: float) -> None:
        recent = self._recent[key := cost_key(fit)]
        recent.append(seconds)
        self.seconds[key] = median(recent)

    def estimate(self, counts: Counter[CostKey]) -> Estimate:
        return Estimate(
            sum(count * self.seconds.get(key, 0.0) for key, count in counts.items()),
            sum(count for key, count in counts.items() if key not in self.seconds),
        )


def count_kinds(fits: Iterable[Fit]) -> Counter[CostKey]:
    return Counter(map(cost_key, fits))
