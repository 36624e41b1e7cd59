"""Single days' curves. Each is known at that day's close."""

from bisect import bisect_right
from datetime import date
from functools import partial

import numpy as np

from curvehouse.store.close_features import QuotedDay, conventions, outlook_days
from curvehouse.store.connections import Connection
from curvehouse_flows.engine.inputs import Input, Provenance
from curvehouse_models.curves.zero import zero_curve
from curvehouse_models.latest.close import Close, share_left
from curvehouse_models.walk_forward import digest

_LONGEST_MONTHS = 384


def _close(quoted: QuotedDay) -> Close:
    tenors, yields = np.array(quoted.maturities), np.array(quoted.yields_pct)
    months, zeros = zero_curve(tenors, yields, is_par=quoted.is_par, coupons_per_year=quoted.coupons_per_year)
    whole = np.full(_LONGEST_MONTHS, np.nan)
    whole[months[months <= _LONGEST_MONTHS] - 1] = zeros[months <= _LONGEST_MONTHS]
    quotes = zip(quoted.maturities, quoted.yields_pct, strict=True) if quoted.is_par else ()
    return Close(
        day=quoted.day,
        share_left=0.0 if quoted.role == "month_end" else share_left(quoted.day, quoted.last_market_day),
        zero_pct=whole,
        coupons_per_year=quoted.coupons_per_year,
        par_quotes={int(maturity): value for maturity, value in quotes if maturity.is_integer()},
    )


class Closes:
    """One source's month ends, the middle of each month that has daily quotes, and its newest day."""

    def __init__(self, connection: Connection, source: str) -> None:
        self._days = outlook_days(connection, source)
        self.has_us_extras = conventions(connection, source).has_us_extras

    def days(self, role: str) -> list[date]:
        return [quoted.day for quoted in self._days if quoted.role == role]

    def known_on(self, day: date) -> Input[Close]:
        """The newest of these days by then."""
        quoted = self._days[bisect_right(self._days, day, key=lambda own: own.day) - 1]
        content = quoted._replace(role=quoted.role if quoted.role == "month_end" else "", file_ids=[])
        return Input(digest(content), Provenance(quoted.day, frozenset(quoted.file_ids)), partial(_close, quoted))
