"""A curve's monthly history, and the part of it that a forecaster may see at one origin."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from curvehouse_models.arrays import Floats
from curvehouse_models.walk_forward import NoForecast, Panel, Window, digest, realised

MATURITIES = {
    "3m": 3, "6m": 6, "1y": 12, "18m": 18, "2y": 24, "3y": 36, "5y": 60, "10y": 120, "20y": 240, "30y": 360,
}  # fmt: skip
SLOPES = {"2s10s": ("2y", "10y"), "2s30s": ("2y", "30y"), "5s30s": ("5y", "30y")}
TARGETS = (*MATURITIES, *SLOPES)


@dataclass(frozen=True)
class Known:
    """Everything known at the end of month ``origin``.

    Arrays have a row for each calendar month of the window, the origin last, and NaN for what is missing or
    not yet realised. Their K columns follow ``targets``: yields first, then slopes, in percent.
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

    @property
    def maturities(self) -> Floats:
        """In months, for the targets that are yields."""
        return np.array([MATURITIES[name] for name in self.targets if name in MATURITIES], dtype=float)

    def digest(self, horizon: int) -> int:
        """Changes whenever the curve data behind a forecast at this horizon does."""
        return digest(self.origin, self.targets, self.values, self.forwards[horizon], self.changes[horizon])


def with_slopes(targets: tuple[str, ...], yields: Floats) -> Floats:
    """Extend yields (..., maturities) to all of ``targets`` with the slopes between them."""
    legs = [[targets.index(leg) for leg in SLOPES[name]] for name in targets if name in SLOPES]
    slopes = [yields[..., [long]] - yields[..., [short]] for short, long in legs]
    return np.concatenate([yields, *slopes], axis=-1)


@dataclass(frozen=True)
class CurveHistory:
    """One source's feature tables, a row a month from ``lags.first_month`` and a column per ``TARGETS``."""

    lags: Panel
    changes: Mapping[int, Floats]
    forwards: Mapping[int, Floats]

    @property
    def values(self) -> Floats:
        return self.lags.values[:, : len(TARGETS), 0]

    @property
    def months(self) -> list[int]:
        """The months that have a curve."""
        return [self.lags.first_month + int(row) for row in np.flatnonzero(np.isfinite(self.values).any(1))]

    def curve(self, month: int) -> tuple[Floats, Floats]:
        """The key maturities quoted in a month, and their yields."""
        yields = self.values[month - self.lags.first_month, : len(MATURITIES)]
        quoted = np.isfinite(yields)
        return np.array(list(MATURITIES.values()), dtype=float)[quoted], yields[quoted]

    def known_at(self, origin: int, window: Window, horizons: Iterable[int]) -> Known:
        """Cut the history at ``origin``, keeping the series quoted then and in enough of the window."""
        rows = window.rows(self.lags.first_month, origin)
        lags = self.lags.values[rows].copy()
        quoted = np.isfinite(lags[:, :, 0])
        kept = quoted[-1] & (quoted.sum(axis=0) >= window.minimum)
        columns = np.flatnonzero(kept[: len(TARGETS)])
        if not len(columns):
            raise NoForecast(f"fewer than {window.minimum} months of history")
        for lag in range(1, lags.shape[2]):
            lags[:lag, :, lag] = np.nan
        names = tuple(name for name, is_kept in zip(self.lags.names, kept, strict=True) if is_kept)
        return Known(
            origin=origin,
            targets=tuple(TARGETS[column] for column in columns),
            values=lags[:, columns, 0],
            changes={h: realised(self.changes[h][rows][:, columns], h) for h in horizons},
            forwards={h: self.forwards[h][rows][:, columns] for h in horizons},
            lags=Panel(self.lags.first_month + rows.start, names, lags[:, kept]),
        )
