{{ config(materialized='table') }}

-- Trades overlap, so each takes 1 / horizon of the capital. Every open trade is marked at every month end.
with months as (
    select
        positions.study,
        positions.source,
        positions.strategy,
        positions.horizon_months,
        positions.target,
        marks.mark_month as target_month,
        marks.trade_type,
        sum(positions.position * marks.month_total_pct - abs(positions.position) * marks.month_cost_pct) as return_pct,
        sum(positions.position * marks.month_cash_pct) as cash_pct
    from {{ ref('int_positions') }} as positions
    inner join {{ ref('int_unit_marks') }} as marks
        on {{ same('positions', 'marks', 'source, follows_paper, origin_month, horizon_months, target') }}
    group by all
),

totals as (
    select
        *,
        sum(return_pct / horizon_months) over so_far as cumulative_return_pct,
        sum((return_pct - cash_pct) / horizon_months) over so_far as cumulative_excess_pct
    from months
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
