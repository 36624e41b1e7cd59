"""What bonds return by a horizon, found by repricing every payment on the curve of that day.

A payment before the horizon buys a bill that matures at the horizon. All returns are totals over the period, as
fractions of today's price with accrued interest. They are not annualised, and no cost of funding is taken off.
"""

from dataclasses import dataclass
from datetime import date

import numpy as np
from scipy.sparse import csr_array

from curvehouse_models.arrays import Floats
from curvehouse_models.portfolio.cash_flows import CashFlows
from curvehouse_models.portfolio.curve import Curve, Days, tent_weights

TAIL = 0.05
_PATHS_AT_A_TIME = 100


@dataclass(frozen=True)
class Draws:
    """Paths of the zero curve, as changes from today's."""

    settlement_dates: Days
    maturity_months: Floats
    change_pct: Floats
    """(paths, dates, maturities). Changes are linear between the dates and between the maturities."""


class Horizon:
    """Bonds that are bought on ``curve`` and held until ``settlement_date``."""

    def __init__(self, flows: CashFlows, curve: Curve, settlement_date: date) -> None:
        self._flows, self._curve = flows, curve
        dates, self._date_of_flow = np.unique(flows.dates, return_inverse=True)
        self._payments = csr_array((flows.amounts, (flows.bond, self._date_of_flow)))
        self._months = curve.months_to(dates)
        self._horizon_months = curve.months_to(np.array([settlement_date], "datetime64[D]"))
        self._months_left = self._months - self._horizon_months
        self._prices: Floats = self._payments @ curve.discount(self._months)

    def _returns(self, zero_pct: Floats) -> Floats:
        """Returns (cases, bonds), from the yields (cases, dates) that hold between each date and the horizon."""
        values = np.exp(-zero_pct * self._months_left / 1200)
        return np.asarray((self._payments @ values.T).T / self._prices - 1)

    def _unchanged_pct(self) -> Floats:
        return self._curve.zero_pct(np.abs(self._months_left))

    def cash(self) -> float:
        """The return of a bill that matures at the horizon."""
        return float(1 / self._curve.discount(self._horizon_months)[0] - 1)

    def unchanged(self) -> Floats:
        """If the curve stays where it is: carry and roll-down together."""
        return self._returns(self._unchanged_pct())

    def carry(self) -> Floats:
        """If each bond's own yield stays where it is."""
        flows, date_of_flow = self._flows, self._date_of_flow
        own_pct = 100 * flows.internal_rates(self._prices, self._months[date_of_flow] / 12)
        months_left = self._months_left[date_of_flow]
        rate_pct = np.where(months_left > 0, own_pct[flows.bond], self._unchanged_pct()[date_of_flow])
        return flows.by_bond(flows.amounts * np.exp(-rate_pct * months_left / 1200)) / self._prices - 1

    def forwards(self) -> Floats:
        """If today's forward rates come true."""
        log_growth = np.log(self._curve.discount(self._horizon_months) / self._curve.discount(self._months))
        return self._returns(1200 * log_growth / np.where(self._months_left == 0, 1, self._months_left))

    def drawn(self, draws: Draws) -> Floats:
        """Returns (paths, bonds). The draws must reach the horizon."""
        # A payment meets the curve of the horizon or, if it comes before that, the curve of its own day.
        drawn_months = np.concatenate([[0], self._curve.months_to(draws.settlement_dates)])
        by_date = tent_weights(drawn_months, np.minimum(self._months, self._horizon_months))[1:]
        by_maturity = tent_weights(draws.maturity_months, np.abs(self._months_left))
        weights = csr_array((by_date[:, None] * by_maturity).reshape(-1, len(self._months)))
        changes = draws.change_pct.reshape(len(draws.change_pct), -1)
        batches = np.split(changes, range(_PATHS_AT_A_TIME, len(changes), _PATHS_AT_A_TIME))
        return np.concatenate([self._returns(self._unchanged_pct() + batch @ weights) for batch in batches])


def tail_losses(gains: Floats) -> tuple[Floats, Floats]:
    """Value at risk and expected shortfall of gains (paths, ...): the least and the mean loss of the worst 5%."""
    n_worst = int(np.ceil(TAIL * len(gains)))
    worst = np.partition(gains, n_worst - 1, axis=0)[:n_worst]
    return -worst[-1], -worst.mean(axis=0)
