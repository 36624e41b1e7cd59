"""The raw tables that hold dated histories, by the kind of release that fills each."""

from typing import NamedTuple

from curvehouse.sources.releases import Indicators, Parameters, Quotes, Series


class History(NamedTuple):
    table: str
    part_column: str
    """Tells apart the series of one source."""
    date_column: str


HISTORIES: dict[type, History] = {
    Quotes: History("raw.curve_quotes", "maturity_months", "quote_date"),
    Parameters: History("raw.curve_parameters", "parameter", "quote_date"),
    Series: History("raw.series", "series", "observation_date"),
    Indicators: History("raw.indicators", "series", "observation_date"),
}
