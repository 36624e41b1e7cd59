"""What followed each past origin, for the methods that learn from a forecaster's record."""

from dataclasses import dataclass

from curvehouse_models.arrays import Floats


@dataclass(frozen=True)
class Outcomes:
    """Arrays (T, K) with a row for every month of the curve up to an origin, and a column for each target."""

    targets: tuple[str, ...]
    horizon: int
    values: Floats
    changes: Floats
    """Over the horizon; NaN until realised."""

    def errors(self, forecasts: Floats) -> Floats:
        """Of the ``forecasts`` (T, K) made at each of those months."""
        return self.changes - (forecasts - self.values)
