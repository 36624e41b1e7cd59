"""The anchored forecast for a study's targets: yields, and the slopes and butterflies between them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from curvehouse_models.arrays import Floats
from curvehouse_models.curves.history import HORIZONS, WholeHistory
from curvehouse_models.curves.targets import maturities_of, with_spreads
from curvehouse_models.forecasters import anchored
from curvehouse_models.macro.activity import activity

ANCHORED = "anchored"


@dataclass(frozen=True)
class AnchoredTargets:
    """One origin's forecasts. Every horizon is worked out at once, when the first is asked for."""

    history: WholeHistory
    releases: Floats | None = None
    """One vintage's levels of the series in ``activity.RELEASES``, up to the origin's month."""

    @property
    def targets(self) -> tuple[str, ...]:
        return self.history.targets

    @cached_property
    def _of_yields(self) -> anchored.Anchored:
        history, n_yields = self.history, len(maturities_of(self.targets))
        return anchored.forecast(
            history.values[:, :n_yields],
            history.forwards[..., :n_yields],
            HORIZONS,
            lowest_pct=float(np.nanmin(history.lowest_pct)),
            activity=None if self.releases is None else activity(self.releases),
        )

    @cached_property
    def _values(self) -> Floats:
        changes = self._of_yields.changes
        return with_spreads(self.targets, self.history.values[-1, : changes.shape[1]] + changes)

    def values(self, horizon: int) -> Floats:
        """(K,), in the order of ``targets``."""
        return np.asarray(self._values[HORIZONS.index(horizon)])

    def drivers(self, horizon: int) -> dict[str, Floats]:
        """By driver, its part (K,) of each forecast change."""
        parts = np.array([own[HORIZONS.index(horizon)] for own in self._of_yields.drivers.values()])
        return dict(zip(self._of_yields.drivers, with_spreads(self.targets, parts), strict=True))
