"""Value holdings on the curve of the latest close, and on the paths from it."""

from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from curvehouse.errors import CurvehouseError
from curvehouse.portfolios import stored
from curvehouse.portfolios.holdings import read_holdings_file
from curvehouse.portfolios.stored import Portfolio
from curvehouse.portfolios.valuation import Valuation
from curvehouse.sources.sheet import listed
from curvehouse.store.connections import Connection
from curvehouse.store.named_files import NamedFile
from curvehouse.wording import counted
from curvehouse_flows.notes import note
from curvehouse_flows.questions.paths import StudyPaths, first_day, read_paths
from curvehouse_models.arrays import Floats
from curvehouse_models.portfolio.conventions import Conventions
from curvehouse_models.portfolio.curve import Curve
from curvehouse_models.portfolio.returns import Draws
from curvehouse_models.portfolio.tables import Positions, unpriced_reasons

HORIZON_MONTHS = (3, 12)
_UNDER_SCENARIO = {"expected_return": "scenario_return", "var_95": "scenario_var_95", "es_95": "scenario_es_95"}


class _Market(NamedTuple):
    name: str
    currency: str
    conventions: Conventions


def _market(connection: Connection, source: str) -> _Market:
    rows = connection.execute(
        """select market, m.currency, m.calendar, m.coupons_per_year, day_count, settlement_days, ex_dividend_days
        from features.source_conventions s join staging.markets m using (market, currency)
        join staging.bond_conventions using (market) where source = ?""",
        [source],
    ).fetchall()
    if not rows:
        markets = connection.sql("select market from staging.bond_conventions order by all").fetchall()
        raise CurvehouseError(
            f"Bonds are priced only on their own market's conventions, and the curve {source!r} has none. "
            f"Choose a curve of {listed(name for (name,) in markets)} with --source, or load your own with --market."
        )
    [(name, currency, *conventions)] = rows
    return _Market(name, currency, Conventions(*conventions))


def find_portfolio(connection: Connection, file: str, notes: list[str]) -> Portfolio:
    """From a file, or else from the portfolio that was loaded under this name."""
    if (path := Path(file).expanduser()).is_file():
        return Portfolio(path.name, None, read_holdings_file(path, notes))
    if file not in (loaded := stored.stored_portfolios(connection)):
        names = f" Loaded: {listed(loaded)}." if loaded else ""
        raise CurvehouseError(f"{file!r} is neither a file nor a loaded portfolio.{names}")
    return loaded[file]


def _returns(positions: Positions, found: StudyPaths, scenario_zero: Floats | None) -> pd.DataFrame:
    """Paths exist at month ends, so a horizon is the month end that is nearest to it."""
    paths, conventions = found.paths, positions.conventions
    closes = [conventions.last_business_day(first_day(month)) for month in paths.months.tolist()]
    settlements = [conventions.settlement_date(close) for close in closes]
    settlement_days = np.array(settlements, "datetime64[D]")

    def drawn(zero: Floats, horizon: date) -> pd.DataFrame:
        draws = Draws(settlement_days, np.array(paths.maturities, dtype=float), zero - paths.latest_zero)
        return positions.drawn_returns(horizon, draws)

    tables = []
    for months in HORIZON_MONTHS:
        nearest = int(np.abs(positions.curve.months_to(settlement_days) - months).argmin())
        table = positions.curve_returns(settlements[nearest]).join(drawn(paths.zero, settlements[nearest]))
        if scenario_zero is not None:
            names = {old + unit: new + unit for old, new in _UNDER_SCENARIO.items() for unit in ("", "_pct")}
            table = table.join(drawn(scenario_zero, settlements[nearest]).rename(columns=names))
        table.insert(0, "horizon_date", pd.Timestamp(closes[nearest]))
        tables.append(table.assign(horizon_months=months))
    return pd.concat(tables)


def value(
    connection: Connection, portfolio: Portfolio, found: StudyPaths, scenario_zero: Floats | None = None
) -> Valuation:
    """``scenario_zero`` are the paths' draws under a scenario."""
    market, close = _market(connection, found.source), found.paths.pricer.close
    quoted = np.flatnonzero(np.isfinite(close.zero_pct))
    curve = Curve(market.conventions.settlement_date(close.day), (quoted + 1).astype(float), close.zero_pct[quoted])
    reasons = unpriced_reasons(portfolio.holdings, curve, market.name, market.currency)
    if reasons.notna().all():
        causes = listed(f"line {line} ({reason})" for line, reason in reasons.items())
        raise CurvehouseError(f"Nothing in {portfolio.name} can be priced on the curve {found.source!r}: {causes}.")
    positions = Positions(portfolio.holdings[reasons.isna()], curve, market.conventions)
    return Valuation(
        name=portfolio.name,
        study=found.study,
        source=found.source,
        as_of_date=close.day,
        settlement_date=curve.settlement_date,
        holdings=portfolio.holdings.assign(unpriced_reason=reasons),
        prices=positions.prices(),
        key_rates=positions.key_rates().reset_index("maturity_months"),
        returns=_returns(positions, found, scenario_zero),
    )


def _store(portfolio: Portfolio, connection: Connection, file_id: int) -> None:
    """A portfolio that cannot be priced today is refused."""
    found = read_paths(connection, source=portfolio.source)
    value(connection, portfolio, found)
    stored.store_holdings(connection, portfolio._replace(source=found.source), file_id)


def portfolio_file(name: str, path: Path, source: str | None) -> NamedFile:
    notes: list[str] = []
    portfolio = Portfolio(name, source, read_holdings_file(path, notes))
    for sentence in notes:
        note(sentence)
    return NamedFile("portfolio", name, path, (source,), partial(_store, portfolio))


def update_portfolios(connection: Connection) -> list[str]:
    """Value every loaded portfolio anew. Returns a sentence for each that is not priced in full."""
    stored.clear_valuations(connection)
    notes = []
    for name, portfolio in stored.stored_portfolios(connection).items():
        try:
            valuation = value(connection, portfolio, read_paths(connection, source=portfolio.source))
        except CurvehouseError as error:
            stored.store_refusal(connection, portfolio, str(error))
            notes.append(f"The portfolio {name!r} was not valued. {error}")
            continue
        stored.store_valuation(connection, valuation)
        if len(reasons := valuation.holdings["unpriced_reason"].dropna()):
            causes = listed(f"line {line} ({reason})" for line, reason in reasons.items())
            notes.append(f"The portfolio {name!r} leaves out {counted(len(reasons), 'holding')}: {causes}.")
    return notes
