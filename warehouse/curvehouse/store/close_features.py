"""Read the days that an outlook may start from, their quotes, and their market's conventions."""

from datetime import date
from typing import NamedTuple

from curvehouse.store.connections import Connection


class QuotedDay(NamedTuple):
    day: date
    role: str
    """As in features.outlook_days."""
    last_market_day: date
    is_par: bool
    coupons_per_year: int
    maturities: list[float]
    yields_pct: list[float]
    file_ids: list[int]


class Conventions(NamedTuple):
    coupons_per_year: int
    headline_targets: list[str]
    has_us_extras: bool


def conventions(connection: Connection, source: str) -> Conventions:
    """A source whose files have all been withdrawn still has its past outlooks, which are read as American ones."""
    query = """select coupons_per_year, headline_targets, has_us_extras from features.source_conventions
        where source = ?
        union all select coupons_per_year, string_split(headline_targets, ' '), false from staging.markets
        where has_us_extras"""
    return Conventions(*connection.execute(query, [source]).fetchall()[0])


def outlook_days(connection: Connection, source: str) -> list[QuotedDay]:
    """Oldest first."""
    query = """select quote_date, role, last_market_day, c.kind = 'par', coupons_per_year,
        list(maturity_months order by maturity_months), list(yield_pct order by maturity_months), list(distinct file_id)
        from features.outlook_days join features.daily_quotes using (source, quote_date)
        join features.source_conventions c using (source)
        where source = ? group by all order by quote_date"""
    return [QuotedDay(*row) for row in connection.execute(query, [source]).fetchall()]
