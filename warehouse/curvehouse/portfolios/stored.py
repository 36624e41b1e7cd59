"""The portfolios that a user has loaded, and their newest valuations."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from curvehouse.portfolios.holdings import COLUMN_TYPES
from curvehouse.portfolios.record import record_sentences
from curvehouse.portfolios.valuation import TOTAL_LINE, Valuation
from curvehouse.report.sections import Section
from curvehouse.store.connections import Connection, append

_RESULTS = ("prices", "key_rates", "returns")


class Portfolio(NamedTuple):
    name: str
    source: str | None
    holdings: pd.DataFrame


def store_holdings(connection: Connection, portfolio: Portfolio, file_id: int) -> None:
    rows = portfolio.holdings.reset_index().assign(file_id=file_id, portfolio=portfolio.name, source=portfolio.source)
    append(connection, "raw.holdings", rows)


def stored_portfolios(connection: Connection) -> dict[str, Portfolio]:
    rows = connection.sql("from staging.stg_holdings order by portfolio, line").df()
    return {
        str(name): Portfolio(str(name), str(source), own[list(COLUMN_TYPES)].astype(COLUMN_TYPES).set_index("line"))
        for (name, source), own in rows.groupby(["portfolio", "source"])
    }


def clear_valuations(connection: Connection) -> None:
    for table in _RESULTS:
        connection.execute(f"delete from results.portfolio_{table}")


def store_valuation(connection: Connection, valuation: Valuation) -> None:
    prices = valuation.prices.join(valuation.holdings["unpriced_reason"], how="outer").assign(
        study=valuation.study, as_of_date=valuation.as_of_date, settlement_date=valuation.settlement_date
    )
    for table, rows in zip(_RESULTS, (prices, valuation.key_rates, valuation.returns), strict=True):
        append(connection, f"results.portfolio_{table}", rows.reset_index().assign(portfolio=valuation.name))


def store_refusal(connection: Connection, portfolio: Portfolio, cause: str) -> None:
    rows = pd.DataFrame({"portfolio": portfolio.name, "line": portfolio.holdings.index, "unpriced_reason": cause})
    append(connection, "results.portfolio_prices", rows)


def _results(connection: Connection, name: str) -> Iterator[pd.DataFrame]:
    for table in _RESULTS:
        query = f"select * exclude (portfolio) from results.portfolio_{table} where portfolio = ? order by all"
        yield connection.execute(query, [name]).df().set_index("line")


def portfolio_sections(connection: Connection, source: str) -> list[Section]:
    """For the report: one for each portfolio that is priced on this curve."""
    sections = []
    for name, own_source, holdings in stored_portfolios(connection).values():
        if own_source != source:
            continue
        prices, key_rates, returns = _results(connection, name)
        if TOTAL_LINE not in prices.index:
            sections.append(Section(f"Portfolio {name}", [prices["unpriced_reason"].iloc[0]]))
            continue
        total = prices.loc[[TOTAL_LINE]].iloc[0]
        valuation = Valuation(
            name=name,
            study=total["study"],
            source=source,
            as_of_date=total["as_of_date"].date(),
            settlement_date=total["settlement_date"].date(),
            holdings=holdings.assign(unpriced_reason=prices["unpriced_reason"]),
            prices=prices[prices["unpriced_reason"].isna()].select_dtypes("float"),
            key_rates=key_rates,
            returns=returns,
        )
        sections.append(valuation.section(record_sentences(connection, valuation)))
    return sections
