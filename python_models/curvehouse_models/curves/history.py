"""A curve's monthly history, and the part of it that a forecaster may see at one origin."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from curvehouse_models.arrays import Bools, Floats
from curvehouse_models.curves.targets import maturities_of
from curvehouse_models.evaluation.outcomes import Outcomes
from curvehouse_models.indicators import Indicator
from curvehouse_models.walk_forward import NoForecast, Panel, Window, realised

HORIZONS = tuple(range(1, 25))


@dataclass(frozen=True)
class Known:
    """Everything known at the end of month ``origin``.

    Arrays have a row for each calendar month of the window, the origin last, and NaN for what is missing or
    not yet realised. Their K columns follow ``targets``: yields first, then slopes and butterflies, in percent.
    """

    origin: int
    targets: tuple[str, ...]
    values: Floats
    """(T, K)"""
    changes: Mapping[int, Floats]
    """By horizon, (T, K): the change over the following months."""
    forwards: Mapping[int, Floats]
    """By horizon, (T, K): the value that the forward curve implied."""
    lags: Panel
    """Yields, slopes and curvatures at lags 0 to 5."""
    macro: Panel | None = None
    """Transformed FRED-MD series at lags 3 to 5, for forecasters with ``uses_macro``."""
    macro_levels: Floats | None = None
    """(T, series): those series untransformed, at lag 3."""
    factors: Floats = field(default_factory=lambda: np.empty((0, 0)))
    """(T, 3 or 4) betas, for forecasters with a ``curve_model``."""
    decays: Floats = field(default_factory=lambda: np.empty(0))
    """The decays of the origin's curve fit."""
    inputs: Mapping[str, Indicator] = field(default_factory=dict)
    """The series that the forecaster names in its ``inputs``."""

    @property
    def maturities(self) -> Floats:
        """In months, for the targets that are yields."""
        return np.array(list(maturities_of(self.targets).values()), dtype=float)

    def at_horizon(self, horizon: int) -> "Known":
        """Without the other horizons, so that a forecast cannot depend on which of them a run happens to cover."""
        return replace(self, changes={horizon: self.changes[horizon]}, forwards={horizon: self.forwards[horizon]})


@dataclass(frozen=True)
class WholeHistory:
    """Every month of a curve up to an origin, for the targets that it quotes then and has quoted long enough."""

    targets: tuple[str, ...]
    values: Floats
    """(T, K)"""
    forwards: Floats
    """(horizons, T, K), for each of ``HORIZONS``."""
    lowest_pct: Floats
    """(T,): each month's lowest zero yield, at any maturity."""


def _kept(values: Floats, minimum: int) -> Bools:
    """The columns that are quoted in the last row, and in ``minimum`` rows."""
    is_quoted = np.isfinite(values)
    return np.asarray(is_quoted[-1] & (is_quoted.sum(axis=0) >= minimum))


@dataclass(frozen=True)
class CurveHistory:
    """One source's feature tables: a row a month from ``lags.first_month``, and a column for each target."""

    targets: tuple[str, ...]
    values: Floats
    changes: Mapping[int, Floats]
    forwards: Mapping[int, Floats]
    lags: Panel
    lowest_pct: Floats = field(default_factory=lambda: np.empty(0))

    def has_enough(self, origin: int, window: Window) -> bool:
        return bool(_kept(self.values[window.rows(self.lags.first_month, origin)], window.minimum).any())

    def known_at(self, origin: int, window: Window) -> Known:
        """Cut the history at ``origin``, keeping the series quoted then and in enough of the window."""
        rows = window.rows(self.lags.first_month, origin)
        columns = np.flatnonzero(_kept(self.values[rows], window.minimum))
        if not len(columns):
            raise NoForecast(f"fewer than {window.minimum} months of history")
        lags = self.lags.values[rows].copy()
        kept = _kept(lags[:, :, 0], window.minimum)
        for lag in range(1, lags.shape[2]):
            lags[:lag, :, lag] = np.nan
        names = tuple(name for name, is_kept in zip(self.lags.names, kept, strict=True) if is_kept)
        return Known(
            origin=origin,
            targets=tuple(self.targets[column] for column in columns),
            values=self.values[rows][:, columns],
            changes={h: realised(changes[rows][:, columns], h) for h, changes in self.changes.items()},
            forwards={h: forwards[rows][:, columns] for h, forwards in self.forwards.items()},
            lags=Panel(self.lags.first_month + rows.start, names, lags[:, kept]),
        )

    def outcomes(self, origin: int) -> Outcomes:
        """For a history that holds one horizon."""
        [(horizon, changes)] = self.changes.items()
        stop = origin + 1 - self.lags.first_month
        values, lowest = self.values[:stop].copy(), self.lowest_pct[:stop].copy()
        return Outcomes(self.targets, horizon, values, realised(changes[:stop], horizon), lowest)

    @cached_property
    def _every_forward(self) -> Floats:
        return np.stack([self.forwards[horizon] for horizon in HORIZONS])

    def whole(self, origin: int, minimum: int) -> WholeHistory:
        """For a history that holds every horizon."""
        stop = origin + 1 - self.lags.first_month
        columns = np.flatnonzero(_kept(self.values[:stop], minimum))
        return WholeHistory(
            tuple(self.targets[column] for column in columns),
            self.values[:stop, columns],
            self._every_forward[:, :stop, columns],
            self.lowest_pct[:stop].copy(),
        )
