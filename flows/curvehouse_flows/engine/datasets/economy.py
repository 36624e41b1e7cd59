"""Monthly averages of rates, GDP, recession dates, and the daily study's features."""

from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property

import numpy as np
import pandas as pd

from curvehouse.markets import US_CURVE
from curvehouse.store import features
from curvehouse.store.connections import Connection
from curvehouse_flows.engine.inputs import HINDSIGHT, Input, Provenance, unavailable
from curvehouse_models.arrays import Floats, Ints
from curvehouse_models.cycle.probit import HORIZON_MONTHS, LABEL_AGE_MONTHS
from curvehouse_models.walk_forward import Panel, digest, known_vintage, month_end, realised

# The months after which each column of features.cycle_months is known. The rest are known only in hindsight.
_LAG_MONTHS = {
    "spread_pct": 0,
    "bill_spread_pct": 0,
    "known_fed_funds_pct": 0,
    "recession_in_a_year": HORIZON_MONTHS + LABEL_AGE_MONTHS,
}
# The loaded series behind each column. Any other comes from the Treasury's par yields alone.
_SERIES = {
    "bill_spread_pct": (US_CURVE, "DTB3"),
    "known_fed_funds_pct": ("FEDFUNDS",),
    "fed_funds_pct": ("FEDFUNDS",),
    "sentiment": ("UMCSENT",),
    "recession": ("USREC",),
    "recession_in_a_year": ("USREC",),
    "gdp": ("GDPC1",),
}


class Economy:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.days = cache(lambda first: features.daily_features(connection, first))
        self._spans = cache(self._read_spans)

    @cached_property
    def monthly(self) -> Panel:
        """(months, columns) of features.cycle_months."""
        first, columns = features.cycle_months(self.connection)
        return Panel(first, tuple(columns), np.column_stack(list(columns.values())))

    @property
    def months(self) -> range:
        return range(self.monthly.first_month, self.monthly.first_month + len(self.monthly.values))

    def column(self, name: str, first: int, last: int) -> Floats:
        column = self.monthly.values[:, self.monthly.names.index(name)]
        return Panel(self.monthly.first_month, (name,), column).between(first, last)

    @cached_property
    def gdp_vintages(self) -> dict[int, tuple[Floats, Floats]]:
        return features.gdp_vintages(self.connection)

    def _read_spans(self, series: tuple[str, ...]) -> Ints:
        return np.array(features.economy_files(self.connection, series), dtype=np.int64).reshape(-1, 3)

    def file_ids(self, series: tuple[str, ...], first: int, last: int) -> frozenset[int]:
        ids, starts, stops = self._spans(series).T
        return frozenset(ids[(starts <= last) & (stops >= first)].tolist())


@dataclass(frozen=True)
class KnownEconomy:
    """The economy at the close of ``day``, by which ``month`` was the last to have ended."""

    economy: Economy
    month: int
    day: date

    def _input(self, name: str, first: int, values: Floats, known_on: date) -> Input[Floats]:
        file_ids = self.economy.file_ids(_SERIES.get(name, (US_CURVE,)), first, first + len(values) - 1)
        return Input(digest(name, first, values), Provenance(known_on, file_ids), lambda: values)

    def series(self, name: str, first: int) -> Input[Floats]:
        """A column from ``first`` on, NaN where it had not been published."""
        values = realised(self.economy.column(name, first, self.month), _LAG_MONTHS[name])
        return self._input(name, first, values, month_end(self.month))

    def in_hindsight(self, name: str, first: int, last: int) -> Input[Floats]:
        """A column as it stands today, whatever the origin. A fit that takes this is not real-time."""
        return self._input(name, first, self.economy.column(name, first, last), HINDSIGHT)

    def gdp(self) -> Input[tuple[Floats, Floats]]:
        """The newest vintage of real GDP: its quarters' first months, and its values."""
        if (vintage := known_vintage(list(self.economy.gdp_vintages), self.month)) is None:
            return unavailable("no vintage of real GDP")
        found = self.economy.gdp_vintages[vintage]
        provenance = Provenance(month_end(vintage + 1), self.economy.file_ids(("real_time_gdp",), vintage, vintage))
        return Input(digest(*found), provenance, lambda: found)

    def daily_features(self, first: date) -> Input[pd.DataFrame]:
        """By day from ``first``: six features, and the next day's change, which the last day lacks."""
        days = self.economy.days(first)
        days = days[days.index <= pd.Timestamp(self.day)].copy()
        days.iloc[-1:, -1] = np.nan
        file_ids = self.economy.file_ids((US_CURVE, "DTB3"), 12 * (first.year - 1970), self.month + 1)
        content = digest(days.index.to_numpy(), days.to_numpy(dtype=float))
        return Input(content, Provenance(self.day, file_ids), lambda: days)
