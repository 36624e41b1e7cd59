"""Read the days that an outlook may start from, and their quotes."""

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


def outlook_days(connection: Connection, source: str) -> list[QuotedDay]:
    """Oldest first."""
    query = """select quote_date, role, last_market_day, bool_and(kind = 'par'), 2,
        list(maturity_months order by maturity_months), list(yield_pct order by maturity_months), list(distinct file_id)
        from features.outlook_days join features.daily_quotes using (source, quote_date)
        where source = ? group by all order by quote_date"""
    return [QuotedDay(*row) for row in connection.execute(query, [source]).fetchall()]
