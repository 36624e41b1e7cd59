"""The feature tables and stored outputs that plans read, each read once."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache

import pandas as pd

from curvehouse.errors import CurvehouseError
from curvehouse.store import features
from curvehouse.store.connections import Connection
from curvehouse.store.results import Fit, read_outputs
from curvehouse_models.arrays import Floats
from curvehouse_models.curves.history import TARGETS, CurveHistory
from curvehouse_models.walk_forward import Panel, known_vintage, month_index

# Macro inputs are fingerprinted by the vintage's raw content. Raise this when the SQL that transforms it changes.
_MACRO_FEATURES_VERSION = 1


class MissingData(CurvehouseError):
    """A study's data is not loaded."""


class Inputs:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._lags = cache(lambda source: Panel(*features.curve_lags(connection, source)))
        self._outcomes = cache(lambda source, h: Panel(*features.curve_outcomes(connection, source, h, TARGETS)))
        self.macro_lags = lru_cache(16)(lambda vintage: Panel(*features.macro_lags(connection, vintage)))

    @cached_property
    def sources(self) -> list[str]:
        return features.curve_sources(self.connection)

    def history(self, source: str, horizons: Sequence[int] = ()) -> CurveHistory:
        if source not in self.sources:
            raise MissingData(
                f"No complete month of the curve {source!r} is loaded (loaded: {', '.join(self.sources) or 'none'}). "
                "Pass its files with --from, or load them first."
            )
        lags = self._lags(source)
        last = lags.first_month + len(lags.values) - 1
        outcomes = {h: self._outcomes(source, h).between(lags.first_month, last) for h in horizons}
        return CurveHistory(lags, *({h: outcomes[h][..., side] for h in horizons} for side in (0, 1)))

    @cached_property
    def _contents(self) -> dict[int, int]:
        return features.vintage_contents(self.connection)

    @cached_property
    def vintages(self) -> list[int]:
        return list(self._contents)

    def vintage(self, label: str) -> int:
        if month_index(label) not in self._contents:
            raise MissingData(f"The study needs FRED-MD vintage {label}. Pass it with --from, or load it first.")
        return month_index(label)

    def vintage_at(self, policy: str, origin: int) -> int | None:
        """The vintage that a study's macro policy gives this origin."""
        return known_vintage(self.vintages, origin) if policy == "real_time" else self.vintage(policy)

    def vintage_digest(self, vintage: int | None) -> tuple[int, int] | None:
        return None if vintage is None else (self._contents[vintage], _MACRO_FEATURES_VERSION)

    @cached_property
    def cycle_months(self) -> tuple[int, dict[str, Floats]]:
        return features.cycle_months(self.connection)

    def outputs(self, table: str, fits: Sequence[Fit]) -> pd.DataFrame:
        return read_outputs(self.connection, table, fits)
