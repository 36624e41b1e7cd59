"""The section on a curve study's trading backtest."""

from curvehouse.report import charts
from curvehouse.report.names import model_name, target_name
from curvehouse.report.outlook import Outlook
from curvehouse.report.sections import Section, Table, spread_last_column
from curvehouse.report.views import OF_STUDY

_TRADE_TYPES = ("duration", "slope", "butterfly")


def _league(outlook: Outlook, trade_type: str) -> Table:
    rows = outlook.query(
        f"""select strategy as "Strategy", avg(excess_return_pct) as "Mean return over cash, % a year",
            avg(annual_excess_sharpe) as "Mean Sharpe ratio", avg(mean_size) as "Mean position, share of capital",
            avg(max_drawdown_pct) as "Mean drawdown, % of capital",
            max(max_drawdown_pct) as "Worst drawdown, % of capital", count(*) as "Books"
        from marts.trading_performance where {OF_STUDY} and trade_type = $trade_type group by 1 order by 2 desc, 1""",
        trade_type=trade_type,
    )
    drawdowns = dict.fromkeys(rows.filter(like="drawdown").columns, ".1f")
    rows["Strategy"] = rows["Strategy"].map(model_name)
    return Table(f"{trade_type.capitalize()} trades, after costs", rows, drawdowns)


def _positions(outlook: Outlook) -> Table:
    rows = outlook.query(
        f"""select target as "Zero yield", horizon_months, position
        from marts.trading_positions join features.study_targets using (study, source, target)
        where {OF_STUDY} and strategy = $model order by sort_order"""
    )
    rows["Zero yield"] = rows["Zero yield"].map(target_name)
    return Table(
        f"Positions at the end of {outlook.forecasts['origin_month'].iloc[0]:%B %Y}, by months held",
        spread_last_column(rows, " mo"),
        "+z.2f",
        "Bonds held, gross, as a share of capital. Positive is long, a steepener, or short the belly.",
    )


def _cumulative(outlook: Outlook, trade_type: str) -> charts.Chart | None:
    rows = outlook.query(
        f"""select strategy, target_month as "Month",
            sum(cumulative_excess_pct) / max(count(*)) over (partition by strategy)
        from marts.trading_cumulative
        where {OF_STUDY} and trade_type = $trade_type
            and strategy in ($model, 'random_walk', 'always_long', 'roll_down', 'momentum')
        group by 1, 2 order by strategy != $model, 1, 2""",
        trade_type=trade_type,
    )
    rows["strategy"] = rows["strategy"].map(model_name)
    title = f"{trade_type.capitalize()} trades: return over cash so far"
    return charts.lines(title, rows, "% of capital", "The mean of the books.", baseline=0, spec="z.1f")


def _rule(outlook: Outlook) -> str:
    if not outlook.query(f"from staging.stg_studies where {OF_STUDY} and signal_scale = 'fixed'").empty:
        return "A model's position is its forecast change over that change's usual size, as in the paper."
    return (
        "A model's position is its expected Sharpe ratio after costs, up to 1, and counts only as much of its view "
        "as its record has borne out. With no edge over the forward it is flat."
    )


def trading_section(outlook: Outlook) -> Section:
    leagues = [_league(outlook, trade_type) for trade_type in _TRADE_TYPES]
    sentences = [
        f"A stylised backtest on zero-coupon bonds, at one basis point each way. {_rule(outlook)}",
        "A book trades one yield or slope at one horizon, with its own capital. Its drawdown is its largest fall from "
        "a peak, with returns over cash added up and open trades marked to market each month.",
    ]
    return Section(
        "What it would have earned",
        sentences if any(len(league.rows) for league in leagues) else [],
        [*leagues, _positions(outlook)],
        lambda: [_cumulative(outlook, trade_type) for trade_type in _TRADE_TYPES],
    )
