"""What a reader makes of a file."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from curvehouse.markets import MARKETS, US_CURVE, US_RESEARCH_CURVES

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Days = NDArray[np.datetime64]

# A user's own curve cannot take these names. It may take another market's, until that publisher's files are loaded.
PUBLISHED_CURVES = (US_CURVE, *US_RESEARCH_CURVES)
PUBLISHED_SOURCES = (*MARKETS, *US_RESEARCH_CURVES, "fred", "fred_md", "real_time_gdp")


@dataclass(frozen=True)
class Quotes:
    """Yields in percent, (dates, maturities), NaN where there is no quote."""

    source: str
    kind: Literal["par", "zero"]
    dates: Days
    maturity_months: Floats
    yield_pct: Floats


@dataclass(frozen=True)
class Parameters:
    """Some of a curve's six Svensson parameters: a column for each, indexed by date."""

    source: str
    values: pd.DataFrame


@dataclass(frozen=True)
class Series:
    """FRED series other than par yields: a column per series, indexed by date."""

    values: pd.DataFrame


@dataclass(frozen=True)
class Vintage:
    """One edition of a FRED-MD vintage: a column per series, indexed by months since 1970-01."""

    values: pd.DataFrame
    codes: dict[str, int]
    is_correction: bool

    @property
    def month(self) -> int:
        return int(self.values.index[-1]) + 1

    @property
    def n_values(self) -> int:
        return int(self.values.count().sum())

    @property
    def label(self) -> str:
        return str(np.datetime64(self.month, "M"))


@dataclass(frozen=True)
class GdpVintages:
    """Real GDP as first published and revised: columns vintage_month, quarter and value."""

    values: pd.DataFrame


@dataclass(frozen=True)
class Indicators:
    """A dataset's or a user's series: columns series, observation_date, known_date and value."""

    source: str
    rows: pd.DataFrame
    period_months: int | None = None
    """For a user's own series, the months that a row covers; 0 is less than a month."""


@dataclass(frozen=True)
class ReleaseDates:
    """A dataset's true days of publication, by date of observation."""

    source: str
    known_dates: dict[pd.Timestamp, pd.Timestamp]


Release = Quotes | Parameters | Series | Vintage | GdpVintages | Indicators | ReleaseDates
