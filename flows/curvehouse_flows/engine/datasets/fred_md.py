"""FRED-MD. Vintage M is posted days or weeks after month M ends, so it counts as known at the end of M + 1."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import TypeVar

import numpy as np

from curvehouse.store import features
from curvehouse.store.connections import Connection
from curvehouse_flows.engine.inputs import Input, MissingData, Provenance, merged, unavailable
from curvehouse_models.arrays import Floats
from curvehouse_models.macro.origin import MACRO_TARGETS, MacroOrigin, VintageTables
from curvehouse_models.walk_forward import (
    MAX_VINTAGE_AGE_MONTHS,
    Panel,
    digest,
    month_end,
    month_index,
    month_label,
    realised,
)

T = TypeVar("T")

# A vintage is fingerprinted by its raw content. Raise this when the SQL that transforms it changes.
FEATURES_VERSION = 1


class FredMd:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.lags = lru_cache(16)(lambda vintage: Panel(*features.macro_lags(connection, vintage)))
        self.values = cache(lambda vintage, names: Panel(*features.macro_values(connection, vintage, names)))
        self.tables = lru_cache(2)(self._read_tables)

    @cached_property
    def _editions(self) -> dict[int, tuple[int, int]]:
        return features.vintage_editions(self.connection)

    @cached_property
    def vintages(self) -> list[int]:
        return list(self._editions)

    def require(self, label: str) -> int:
        if month_index(label) not in self._editions:
            raise MissingData(f"The study needs FRED-MD vintage {label}. Pass it with --from, or load it first.")
        return month_index(label)

    def stamp(self, vintage: int) -> tuple[int, Provenance]:
        content, file_id = self._editions[vintage]
        return digest(FEATURES_VERSION, content), Provenance(month_end(vintage + 1), frozenset([file_id]), vintage)

    def _read_tables(self, vintage: int, horizons: tuple[int, ...], blocks: tuple[str, ...]) -> VintageTables:
        series = Panel(*features.macro_series(self.connection, vintage))
        first, _, averages = features.macro_targets(self.connection, vintage, horizons, MACRO_TARGETS)
        return VintageTables(
            series,
            {h: Panel(first, MACRO_TARGETS, averages[..., [i]]) for i, h in enumerate(horizons)},
            {name: Panel(*features.macro_block(self.connection, vintage, name, series.names)) for name in blocks},
        )


@dataclass(frozen=True)
class KnownMacro:
    """One vintage, or none, as seen at the end of ``month``."""

    fred_md: FredMd
    vintage: int | None
    month: int

    def _input(self, shape: object, read: Callable[[int], T]) -> Input[T]:
        if (vintage := self.vintage) is None:
            reason = f"no FRED-MD vintage from the {MAX_VINTAGE_AGE_MONTHS} months before the origin"
            return unavailable(reason)
        content, provenance = self.fred_md.stamp(vintage)
        return Input(digest(content, shape), provenance, lambda: read(vintage))

    @property
    def data_month(self) -> int:
        """The last month of data. A vintage ends the month before its own, and a pinned one is cut at the origin."""
        if self.vintage is None:
            raise ValueError(f"No vintage is known in {month_label(self.month)}.")
        return min(self.vintage - 1, self.month)

    def lags(self, first: int) -> Input[Panel]:
        """From ``first``: each series transformed at lags 3 to 5, and untransformed at lag 3."""

        def read(vintage: int) -> Panel:
            panel = self.fred_md.lags(vintage)
            return Panel(first, panel.names, panel.between(first, self.month))

        return self._input(("lags", first), read)

    def series(self, first: int) -> Input[Panel]:
        """From ``first``: each series transformed, and untransformed."""

        def read(vintage: int) -> Panel:
            panel = Panel(*features.macro_series(self.fred_md.connection, vintage))
            return Panel(first, panel.names, panel.between(first, self.month))

        return self._input(("series", first), read)

    def levels(self, names: tuple[str, ...]) -> Input[Floats]:
        """(months, names): these series untransformed, from the vintage's first month."""

        def read(vintage: int) -> Floats:
            panel = self.fred_md.values(vintage, names)
            return np.asarray(panel.between(min(panel.first_month, self.month), self.month)[..., 0])

        return self._input(("levels", names), read)

    def panel(self, horizons: tuple[int, ...], blocks: tuple[str, ...]) -> Input[MacroOrigin]:
        """What the macro models see. Each uses only its own horizon and blocks, so those are no part of the digest."""
        return self._input(
            "panel", lambda vintage: self.fred_md.tables(vintage, horizons, blocks).known_at(self.data_month)
        )

    def outcomes(self, first: int, horizon: int) -> Input[Floats]:
        """(months, targets) from the data month ``first``: the average changes that followed, in this vintage."""

        def read(vintage: int) -> Floats:
            panel = Panel(*features.macro_targets(self.fred_md.connection, vintage, [horizon], MACRO_TARGETS))
            return realised(panel.between(first, self.data_month)[..., 0], horizon)

        return self._input(("outcomes", first, horizon), read)

    def first_releases(self, first: int, horizon: int) -> Input[Floats]:
        """The same as first published, in this vintage or an earlier one."""
        published = [month for month in self.fred_md.vintages if month <= self.data_month + 1]
        contents, provenances = zip(*map(self.fred_md.stamp, published), strict=True)

        def read() -> Floats:
            grid = features.macro_first_releases(self.fred_md.connection, published[-1], horizon, MACRO_TARGETS)
            return np.asarray(Panel(*grid).between(first, self.data_month)[..., 0])

        return Input(digest("first releases", first, horizon, contents), merged(provenances), read)
