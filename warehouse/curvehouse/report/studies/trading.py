"""The section on a curve study's trading backtest."""

from curvehouse.report import charts
from curvehouse.report.outlook import Outlook
from curvehouse.report.sections import Section, Table
from curvehouse.report.views import OF_STUDY

_TRADE_TYPES = ("duration", "slope", "butterfly")


def _league(outlook: Outlook, trade_type: str) -> Table:
    rows = outlook.query(
        f"""select strategy, annual_return_pct as unfunded, excess_return_pct as "over cash",
            curve_move_pct as "curve move", annual_excess_sharpe as "Sharpe", max_drawdown_pct as drawdown,
            mean_size as size
        from marts.trading_league where {OF_STUDY} and trade_type = $trade_type order by 3 desc""",
        trade_type=trade_type,
    )
    return Table(f"{trade_type.capitalize()} trades, % a year after costs", rows)


def _positions(outlook: Outlook) -> Table:
    rows = outlook.query(
        f"""select target, horizon_months, position from marts.trading_positions
        where {OF_STUDY} and strategy = $model order by trade_type, length(target), target"""
    )
    wide = rows.pivot(index="target", columns="horizon_months", values="position").reindex(rows["target"].unique())
    title = "Today's positions, in dollars gross per dollar of capital (long, steepener or short belly is positive)"
    return Table(title, wide.add_suffix(" mo").reset_index(), "+z.2f")


def _cumulative(outlook: Outlook, trade_type: str) -> charts.Chart | None:
    rows = outlook.query(
        f"""select strategy, target_month,
            sum(cumulative_excess_pct) / max(count(*)) over (partition by strategy)
        from marts.trading_cumulative
        where {OF_STUDY} and trade_type = $trade_type
            and strategy in ($model, 'random_walk', 'always_long', 'roll_down', 'momentum')
        group by 1, 2 order by strategy != $model, 1, 2""",
        trade_type=trade_type,
    )
    title = f"{trade_type.capitalize()} trades: cumulative return over cash"
    return charts.lines(title, rows, "%, mean over tasks", baseline=0)


def _rule(outlook: Outlook) -> str:
    if not outlook.query(f"from staging.stg_studies where {OF_STUDY} and signal_scale = 'fixed'").empty:
        return "A model's position is its forecast change over that change's usual size, as in the paper."
    return (
        "A model's position is its expected Sharpe ratio after costs, up to 1, and counts only as much of its view "
        "as its record has borne out. With no edge over the forward it is flat."
    )


def trading_section(outlook: Outlook) -> Section:
    return Section(
        "What it would have earned",
        [
            "A stylised backtest on zero-coupon bonds, at one basis point each way.",
            _rule(outlook),
            "Sharpe ratios and drawdowns are over cash, and drawdowns mark open trades to market each month.",
        ],
        [*(_league(outlook, trade_type) for trade_type in _TRADE_TYPES), _positions(outlook)],
        lambda: [_cumulative(outlook, trade_type) for trade_type in _TRADE_TYPES],
    )
