-- Trades overlap, so each takes 1 / horizon of the capital. Returns are added when trades close.
with totals as (
    select
        study,
        source,
        strategy,
        horizon_months,
        target,
        target_month,
        trade_type,
        sum(return_pct / horizon_months) over so_far as cumulative_return_pct,
        sum(excess_return_pct / horizon_months) over so_far as cumulative_excess_pct
    from {{ ref('trades') }}
    where return_pct is not null
    window so_far as (partition by study, source, strategy, horizon_months, target order by target_month)
)

select
    study,
    source,
    strategy,
    horizon_months,
    target,
    target_month,
    trade_type,
    cumulative_return_pct,
    cumulative_excess_pct,
    greatest(0, max(cumulative_excess_pct) over (
        partition by study, source, strategy, horizon_months, target order by target_month
    )) - cumulative_excess_pct as drawdown_pct
from totals
