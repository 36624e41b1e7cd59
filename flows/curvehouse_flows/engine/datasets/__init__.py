"""The datasets in a warehouse. Each module says how one kind is stored, and when each of its values became known."""

from collections.abc import Sequence
from functools import cache, cached_property

import pandas as pd

from curvehouse.store import features
from curvehouse.store.connections import Connection
from curvehouse.store.results import Fit, read_outputs
from curvehouse_flows.engine.datasets.closes import Closes
from curvehouse_flows.engine.datasets.curves import Curve, CurveTables
from curvehouse_flows.engine.datasets.economy import Economy
from curvehouse_flows.engine.datasets.fred_md import FredMd
from curvehouse_flows.engine.datasets.indicators import Indicators
from curvehouse_flows.engine.inputs import MissingData


class Datasets:
    """Reads each table once. Plans look here for their origins; fits see data only through a snapshot."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.fred_md, self.economy, self.indicators = FredMd(connection), Economy(connection), Indicators(connection)
        self.closes = cache(lambda source: Closes(connection, source))
        self._tables = cache(lambda source: CurveTables(connection, source))
        self._curves = cache(lambda source, targets: Curve(self._tables(source), targets, self.default_targets))

    @cached_property
    def sources(self) -> list[str]:
        return features.curve_sources(self.connection)

    @cached_property
    def default_targets(self) -> tuple[str, ...]:
        return features.default_targets(self.connection)

    def curve(self, source: str, targets: Sequence[str] | None = None) -> Curve:
        if source not in self.sources:
            raise MissingData(
                f"No complete month of the curve {source!r} is loaded (loaded: {', '.join(self.sources) or 'none'}). "
                "Pass its files with --from, or load them first."
            )
        return self._curves(source, tuple(targets or self.default_targets))

    def outputs(self, table: str, fits: Sequence[Fit]) -> pd.DataFrame:
        return read_outputs(self.connection, table, fits)
