"""What followed each past origin, for the methods that learn from a forecaster's record."""

from dataclasses import dataclass

from curvehouse_models.arrays import Floats
from curvehouse_models.curves.targets import parse_target
from curvehouse_models.evaluation.ranges import Ranges, lower_bounds, ranges


@dataclass(frozen=True)
class Outcomes:
    """Arrays (T, K) with a row for every month of the curve up to an origin, and a column for each target."""

    targets: tuple[str, ...]
    horizon: int
    values: Floats
    changes: Floats
    """Over the horizon; NaN until realised."""
    lowest_pct: Floats
    """(T,): each month's lowest zero yield, at any maturity."""

    def errors(self, forecasts: Floats) -> Floats:
        """Of the ``forecasts`` (T, K) made at each of those months."""
        return self.changes - (forecasts - self.values)

    def ranges(self, forecasts: Floats) -> Ranges:
        """Around each of the ``forecasts`` (T, K), from the errors realised by its own month; shape (1, T, K)."""
        bounds = lower_bounds(self.lowest_pct, [parse_target(name).kind == "yield" for name in self.targets])
        return ranges(self.values, forecasts[None], [self.horizon], bounds=bounds)
