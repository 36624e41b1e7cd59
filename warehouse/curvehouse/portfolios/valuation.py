"""A valued portfolio, as the terminal and the report show it."""

from dataclasses import dataclass
from datetime import date

import pandas as pd

from curvehouse.report.sections import Section, Table
from curvehouse.wording import counted

TOTAL_LINE = 0
MAX_SHOWN = 40
_TERMS = ["cusip", "description", "coupon_pct", "maturity_date", "par"]
_MONEY = "z,.0f"
_PRICES = {
    "par": ("par", _MONEY),
    "market_value": ("value", _MONEY),
    "clean_price": ("clean price", "z.3f"),
    "accrued": ("accrued", "z.3f"),
    "yield_pct": ("yield %", "z.3f"),
    "modified_duration": ("mod. duration", "z.2f"),
    "convexity": ("convexity", "z.1f"),
    "dv01": ("DV01", _MONEY),
}
_RETURNS = {
    "carry": "carry",
    "roll_down": "roll-down",
    "no_change_return": "no change",
    "forward_return": "forwards",
    "expected_return": "forecast",
    "var_95": "VaR 95",
    "es_95": "ES 95",
    "scenario_return": "scenario",
    "scenario_var_95": "scenario VaR",
    "scenario_es_95": "scenario ES",
}
_LEGEND = [
    "Prices are per 100 of par, from the curve and not from dealers. Value includes accrued interest. DV01 is the "
    "loss if zero yields rise 1 bp.",
    "Returns are over the period, not annualised, and before funding. No change is carry (at an unchanged yield) plus "
    "roll-down. Under the forwards every bond earns the cash rate.",
    "VaR 95 is the loss, after income, that 1 path in 20 exceeds, and ES 95 the mean loss on those paths. A negative "
    "one is a gain.",
]


def tenor(months: int) -> str:
    return f"{months}m" if months < 12 else f"{months // 12}y"


def _label(holding: "pd.Series") -> str:
    coupon = None if pd.isna(holding["coupon_pct"]) else f"{holding['coupon_pct']:g}%"
    maturity = None if pd.isna(holding["maturity_date"]) else f"{holding['maturity_date']:%Y-%m-%d}"
    name = holding["description"] if pd.isna(holding["cusip"]) else holding["cusip"]
    return " ".join(str(part) for part in (name, coupon, maturity) if not pd.isna(part))


@dataclass(frozen=True)
class Valuation:
    """Every table is indexed by the holding's line in its file, and all but ``holdings`` have a line for the total."""

    name: str
    study: str
    source: str
    as_of_date: date
    settlement_date: date
    holdings: pd.DataFrame
    """With an unpriced_reason wherever the other tables lack the holding."""
    prices: pd.DataFrame
    key_rates: pd.DataFrame
    returns: pd.DataFrame

    @property
    def _unpriced(self) -> pd.DataFrame:
        return self.holdings[self.holdings["unpriced_reason"].notna()]

    def _priced(self) -> pd.DataFrame:
        """The priced holdings and their total."""
        rows = self.prices.join(self.holdings[_TERMS])
        rows.loc[TOTAL_LINE, "par"] = rows["par"].sum()
        return rows

    def _key_rate_durations(self, column: str = "key_rate_duration") -> pd.DataFrame:
        wide = self.key_rates.pivot(columns="maturity_months", values=column)
        return wide.set_axis([tenor(int(months)) for months in wide.columns], axis="columns")

    def rows(self) -> pd.DataFrame:
        """Everything in one table: a row for each holding, priced or not, and then the total."""
        rows = self.holdings[[*_TERMS, "unpriced_reason"]].reindex([*self.holdings.index, TOTAL_LINE])
        rows.loc[TOTAL_LINE, "cusip"] = "Total"
        rows.loc[TOTAL_LINE, "par"] = rows["par"][rows["unpriced_reason"].isna()].sum()
        rows = rows.join(self.prices).join(self._key_rate_durations().add_prefix("key_rate_duration_"))
        for months, returns in self.returns.groupby("horizon_months"):
            rows = rows.join(returns.drop(columns="horizon_months").add_suffix(f"_{months}m"))
        rows = rows.assign(
            is_total=rows.index == TOTAL_LINE,
            source=self.source,
            as_of_date=self.as_of_date,
            settlement_date=self.settlement_date,
        )
        for name in rows.select_dtypes("datetime").columns:
            rows[name] = rows[name].dt.date
        return rows.reset_index(drop=True)

    def omissions(self) -> list[str]:
        """A sentence for each holding that is left out."""
        return [
            f"Not priced: line {line}, {_label(holding)}: {holding['unpriced_reason']}."
            for line, holding in self._unpriced.iterrows()
        ]

    def _sentences(self) -> list[str]:
        total = self.prices.loc[[TOTAL_LINE]].iloc[0]
        n_priced, dv01 = len(self.prices) - 1, float(total["dv01"])
        sentences = [
            f"{counted(n_priced, 'holding')} worth {total['market_value']:z,.0f}, on the {self.source} curve of "
            f"{self.as_of_date} for settlement on {self.settlement_date}. A rise of 1 bp in every yield "
            f"{'costs' if dv01 >= 0 else 'gains'} {abs(dv01):,.0f}."
        ]
        if len(self._unpriced):
            sentences.append(
                f"Every figure leaves out {counted(len(self._unpriced), 'holding')} that cannot be priced, with a par "
                f"amount of {self._unpriced['par'].abs().sum():,.0f}."
            )
        if pd.isna(total["modified_duration"]):
            sentences.append("Longs and shorts nearly cancel, so the total is given in money only.")
        for _, row in self.returns.loc[[TOTAL_LINE]].iterrows():
            shown = {
                name: f"{row[name]:+z,.0f}" if pd.isna(row[f"{name}_pct"]) else f"{row[f'{name}_pct']:+z.2f}%"
                for name in _RETURNS
                if name in row
            }
            worst = (
                f"loses more than {row['var_95']:,.0f}" if row["var_95"] > 0 else f"gains under {-row['var_95']:,.0f}"
            )
            scenario = f" In the scenario it returns {shown['scenario_return']}." if "scenario_return" in row else ""
            sentences.append(
                f"To {row['horizon_date']:%Y-%m-%d} the forecast return is {shown['expected_return']}, against "
                f"{shown['no_change_return']} on an unchanged curve and {shown['forward_return']} under the forwards. "
                f"Income included, one time in twenty it {worst}.{scenario}"
            )
        return sentences

    def _tables(self, max_shown: int) -> list[Table]:
        priced = self._priced()
        largest = priced["market_value"].drop(TOTAL_LINE).abs().nlargest(max_shown).index
        lines = [*sorted(largest), TOTAL_LINE]
        labels = pd.Series([*(_label(row) for _, row in priced.loc[lines[:-1]].iterrows()), "Total"], lines)

        def labelled(rows: pd.DataFrame) -> pd.DataFrame:
            return pd.concat([labels.rename("holding"), rows.loc[lines]], axis="columns")

        headers = {name: header for name, (header, _) in _PRICES.items()}
        title = "Price and risk" if len(lines) == len(priced) else f"Price and risk of the {max_shown} largest, and all"
        durations = self._key_rate_durations().assign(sum=self.prices["effective_duration"])
        tables = [
            Table(title, labelled(priced[list(headers)].rename(columns=headers)), dict(_PRICES.values())),
            Table("Key-rate durations, which sum to the effective duration", labelled(durations)),
            Table("The total's DV01 by key rate", self._key_rate_durations("dv01").loc[[TOTAL_LINE]], _MONEY),
        ]
        headers = {name: header for name, header in _RETURNS.items() if name in self.returns}
        for months, returns in self.returns.groupby("horizon_months"):
            percents = returns[[f"{name}_pct" for name in headers]].set_axis(list(headers.values()), axis="columns")
            title = f"Return in %, about {months} months: to {returns['horizon_date'].iloc[0]:%Y-%m-%d}"
            tables.append(Table(title, labelled(percents)))
        totals = self.returns.loc[[TOTAL_LINE]]
        money = totals[list(headers)].rename(columns=headers)
        money.insert(0, "to", totals["horizon_date"].dt.strftime("%Y-%m-%d"))
        return [*tables, Table("The total's return in money", money, _MONEY)]

    def section(self, remarks: list[str], max_shown: int = MAX_SHOWN) -> Section:
        sentences = [*self._sentences(), *self.omissions(), *remarks]
        return Section(f"Portfolio {self.name}", sentences, self._tables(max_shown))

    def text(self, remarks: list[str]) -> str:
        return "\n".join([self.section(remarks, len(self.holdings)).text(), "", *_LEGEND])
