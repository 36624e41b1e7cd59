"""Yield curves. A month's curve is known at that month's end, and a change or a return when it has run its course."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TypeVar

import numpy as np

from curvehouse.store import features
from curvehouse.store.connections import Connection
from curvehouse_flows.engine.inputs import Input, Provenance
from curvehouse_models.arrays import Floats, Ints
from curvehouse_models.curves.history import HORIZONS, CurveHistory, Known, WholeHistory
from curvehouse_models.curves.targets import maturities_of, with_legs
from curvehouse_models.evaluation.outcomes import Outcomes
from curvehouse_models.walk_forward import Panel, Window, digest, month_end, realised

T = TypeVar("T")

# A month is fingerprinted by its zero curve. Raise this when the SQL that makes targets, lags or forwards changes.
FEATURES_VERSION = 1
_LONGEST_MONTHS = 384
_shape_digest = cache(digest)


class CurveTables:
    """One source's feature tables, with a row for every month from its first to its last."""

    def __init__(self, connection: Connection, source: str) -> None:
        self._connection, self._source = connection, source
        self.lags = Panel(*features.curve_lags(connection, source))
        self.first_month, self.last_month = self.lags.first_month, self.lags.first_month + len(self.lags.values) - 1
        self.series = Panel(*features.curve_series(connection, source))
        self.excess_returns = cache(
            lambda horizon, maturities: Panel(*features.excess_returns(connection, source, horizon, maturities))
        )
        self._files = features.curve_files(connection, source)
        self.stamp = cache(self._stamp)

    @cached_property
    def outcomes(self) -> dict[int, Panel]:
        grids = features.curve_outcomes(self._connection, self._source, self.series.names)
        return {horizon: Panel(*grid) for horizon, grid in grids.items()}

    @cached_property
    def zero_yields(self) -> Floats:
        """(months, maturities): column n - 1 is the yield at n months."""
        panel = Panel(*features.zero_yields(self._connection, self._source, _LONGEST_MONTHS))
        return panel.between(self.first_month, self.last_month)[..., 0]

    @cached_property
    def _digests(self) -> Ints:
        return np.array([digest(curve) for curve in self.zero_yields])

    def _stamp(self, first: int, last: int) -> tuple[int, Provenance]:
        """The digest and the provenance of anything that is made from these months' curves."""
        rows = slice(max(first - self.first_month, 0), max(last + 1 - self.first_month, 0))
        file_ids = frozenset(id_ for id_, start, stop in self._files if start <= last and stop >= first)
        return digest(FEATURES_VERSION, first, last, self._digests[rows]), Provenance(month_end(last), file_ids)


class Curve:
    """One source's history for a study's targets. Models also get the default yields, and the legs of each target."""

    def __init__(self, tables: CurveTables, targets: Sequence[str], default_targets: Sequence[str]) -> None:
        self.tables, self.first_month = tables, tables.first_month
        self.key_yields = tuple(maturities_of(default_targets))
        self.targets = with_legs([*self.key_yields, *targets])
        self.history = cache(self._history)

    def _by_target(self, panel: Panel, column: int) -> Floats:
        """(months, targets) from a panel of every series. A target that the source never quotes is NaN."""
        values = panel.between(self.first_month, self.tables.last_month)[..., column]
        found = np.full((len(values), len(self.targets)), np.nan)
        for position, target in enumerate(self.targets):
            if target in panel.names:
                found[:, position] = values[:, panel.names.index(target)]
        return found

    def _history(self, horizons: tuple[int, ...] = ()) -> CurveHistory:
        outcomes = {horizon: self.tables.outcomes[horizon] for horizon in horizons}
        return CurveHistory(
            targets=self.targets,
            values=self._by_target(self.tables.series, 0),
            changes={horizon: self._by_target(panel, 0) for horizon, panel in outcomes.items()},
            forwards={horizon: self._by_target(panel, 1) for horizon, panel in outcomes.items()},
            lags=self.tables.lags,
            lowest_pct=np.fmin.reduce(self.tables.zero_yields, axis=1),
        )

    @cached_property
    def months(self) -> list[int]:
        """The months that have a curve."""
        is_quoted = np.isfinite(self.history().values).any(axis=1)
        return [self.first_month + int(row) for row in np.flatnonzero(is_quoted)]

    def origins(self, first: int, window: Window) -> list[int]:
        """The months from ``first`` on that have a curve and enough history."""
        return [month for month in self.months if month >= first and self.history().has_enough(month, window)]


@dataclass(frozen=True)
class KnownCurve:
    """A curve's history as far as the end of ``month``."""

    curve: Curve
    month: int

    def _input(self, first: int, shape: Hashable, read: Callable[[], T]) -> Input[T]:
        """``shape`` is whatever else decides the value."""
        content, provenance = self.curve.tables.stamp(first, self.month)
        return Input(content ^ _shape_digest(shape), provenance, read)

    def first_in(self, window: Window) -> int:
        return self.curve.first_month + int(window.rows(self.curve.first_month, self.month).start)

    def window(self, window: Window, horizons: tuple[int, ...]) -> Input[Known]:
        """What a forecaster sees. A fit may use only its own horizon, so the others are no part of the digest."""
        shape = "window", self.curve.targets, self.curve.tables.lags.names, window.minimum
        return self._input(
            self.first_in(window), shape, lambda: self.curve.history(horizons).known_at(self.month, window)
        )

    def whole_history(self, minimum: int) -> Input[WholeHistory]:
        """Every month's values and forwards, for the targets that have been quoted in ``minimum`` months."""
        shape = "whole history", self.curve.targets, minimum
        return self._input(
            self.curve.first_month, shape, lambda: self.curve.history(HORIZONS).whole(self.month, minimum)
        )

    def outcomes(self, horizon: int) -> Input[Outcomes]:
        """Every month's values, and the changes that had followed."""
        shape = "outcomes", self.curve.targets, horizon
        return self._input(self.curve.first_month, shape, lambda: self.curve.history((horizon,)).outcomes(self.month))

    def key_yields(self, first: int) -> Input[Panel]:
        """The default targets' yields, (months, maturities), from ``first``."""

        def read() -> Panel:
            columns = [self.curve.targets.index(name) for name in self.curve.key_yields]
            values = Panel(self.curve.first_month, (), self.curve.history().values).between(first, self.month)
            return Panel(first, self.curve.key_yields, values[:, columns])

        return self._input(first, ("key yields", self.curve.key_yields), read)

    def zero_yields(self, first: int, maturities: Sequence[int]) -> Input[Floats]:
        """(months, maturities) from ``first``."""

        def read() -> Floats:
            chosen = self.curve.tables.zero_yields[:, np.subtract(maturities, 1)]
            return Panel(self.curve.first_month, (), chosen).between(first, self.month)

        return self._input(first, ("zero yields", tuple(maturities)), read)

    def excess_returns(
        self, first: int, horizons: Sequence[int], maturities: Sequence[int]
    ) -> Input[dict[int, Floats]]:
        """By horizon, the returns (months, maturities) in percent of the bonds bought from ``first`` on."""

        def read() -> dict[int, Floats]:
            panels = {h: self.curve.tables.excess_returns(h, tuple(maturities)) for h in horizons}
            return {h: realised(panel.between(first, self.month)[..., 0], h) for h, panel in panels.items()}

        return self._input(first, ("excess returns", tuple(horizons), tuple(maturities)), read)
