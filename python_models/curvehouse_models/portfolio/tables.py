"""Positions and their total, as tables."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from curvehouse_models.arrays import Floats
from curvehouse_models.portfolio.cash_flows import cash_flows
from curvehouse_models.portfolio.conventions import Conventions
from curvehouse_models.portfolio.curve import Curve
from curvehouse_models.portfolio.pricing import key_rate_durations, price_and_yield
from curvehouse_models.portfolio.returns import Draws, Horizon, tail_losses

TOTAL = 0
"""Holdings are indexed by their line in the file, and their total by this."""
KEY_MONTHS = np.array([3.0, 6, 12, 24, 36, 60, 84, 120, 240, 360])
MIN_NET_SHARE = 0.1
"""Where longs and shorts leave less than this share of their gross value, a figure per unit of value means little."""


def unpriced_reasons(holdings: pd.DataFrame, curve: Curve, market: str, currency: str) -> "pd.Series[str]":
    """The reader's reasons, and those that depend on the market and the day. Missing where a holding is priced."""
    maturities = holdings["maturity_date"]
    reasons = holdings["unpriced_reason"]
    for applies, reason in (
        (holdings["currency"] != currency, "in " + holdings["currency"] + f", and the curve is in {currency}"),
        (holdings["market"] != market, "belongs to the market " + holdings["market"] + f", and not to {market}"),
        (maturities <= pd.Timestamp(curve.settlement_date), f"matured by settlement on {curve.settlement_date}"),
        (maturities > pd.Timestamp(curve.last_date), f"matures after {curve.last_date}, where the curve ends"),
    ):
        reasons = reasons.mask(reasons.isna() & applies.fillna(False), reason)
    return reasons


@dataclass
class Positions:
    """Holdings that can be priced, with the columns coupon_pct, maturity_date and par. Each table ends with a total."""

    holdings: pd.DataFrame
    curve: Curve
    conventions: Conventions

    def __post_init__(self) -> None:
        coupons, maturities = self.holdings["coupon_pct"].to_numpy(), list(self.holdings["maturity_date"].dt.date)
        self._flows = cash_flows(self.conventions, self.curve.settlement_date, coupons, maturities)
        self._prices = price_and_yield(self._flows, self.curve, self.conventions.coupons_per_year)
        self._values: Floats = (
            self.holdings["par"].to_numpy() * (self._prices["clean_price"] + self._prices["accrued"]).to_numpy() / 100
        )
        net = self._values.sum()
        self._net_value = net if abs(net) > MIN_NET_SHARE * np.abs(self._values).sum() else np.nan
        self._index = pd.Index([*self.holdings.index, TOTAL], name="line")

    def _with_average(self, by_bond: Floats) -> Floats:
        return np.concatenate([by_bond, [self._values @ by_bond / self._net_value]])

    def _in_money(self, per_unit: Floats) -> Floats:
        """Amounts (..., positions and total) from figures (..., bonds) for each unit of value."""
        amounts = per_unit * self._values
        return np.concatenate([amounts, amounts.sum(axis=-1, keepdims=True)], axis=-1)

    def _key_rate_durations(self) -> Floats:
        return key_rate_durations(self._flows, self.curve, KEY_MONTHS, self.conventions.coupons_per_year)

    def prices(self) -> pd.DataFrame:
        effective = self._key_rate_durations().sum(axis=1)
        averaged = ("yield_pct", "modified_duration", "convexity")
        columns = {
            "market_value": self._in_money(np.ones(len(self._values))),
            **{name: np.append(self._prices[name], np.nan) for name in ("clean_price", "accrued")},
            **{name: self._with_average(self._prices[name].to_numpy()) for name in averaged},
            "effective_duration": self._with_average(effective),
            "dv01": self._in_money(effective / 10_000),
        }
        return pd.DataFrame(columns, self._index)

    def key_rates(self) -> pd.DataFrame:
        tables = {
            int(months): pd.DataFrame(
                {"key_rate_duration": self._with_average(durations), "dv01": self._in_money(durations / 10_000)},
                self._index,
            )
            for months, durations in zip(KEY_MONTHS, self._key_rate_durations().T, strict=True)
        }
        return pd.concat(tables, names=["maturity_months"])

    def _as_table(self, amounts: Mapping[str, Floats]) -> pd.DataFrame:
        """Each figure in money, and in percent of the position's size."""
        sizes = np.abs(np.append(self._values, self._net_value))
        sizes[sizes == 0] = np.nan
        percents = {f"{name}_pct": 100 * amount / sizes for name, amount in amounts.items()}
        return pd.DataFrame({**percents, **amounts}, self._index)

    def gains(self, settlement_date: date, draws: Draws) -> Floats:
        """Gains in money (paths, positions and total)."""
        return self._in_money(Horizon(self._flows, self.curve, settlement_date).drawn(draws))

    def curve_returns(self, settlement_date: date) -> pd.DataFrame:
        """What follows from today's curve alone."""
        horizon = Horizon(self._flows, self.curve, settlement_date)
        carry, unchanged = horizon.carry(), horizon.unchanged()
        returns = {
            "carry": carry,
            "roll_down": unchanged - carry,
            "no_change_return": unchanged,
            "forward_return": horizon.forwards(),
            "cash_return": np.full(len(carry), horizon.cash()),
        }
        return self._as_table({name: self._in_money(values) for name, values in returns.items()})

    def drawn_returns(self, settlement_date: date, draws: Draws) -> pd.DataFrame:
        gains = self.gains(settlement_date, draws)
        value_at_risk, shortfall = tail_losses(gains)
        return self._as_table({"expected_return": gains.mean(axis=0), "var_95": value_at_risk, "es_95": shortfall})
