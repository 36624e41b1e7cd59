{{ config(materialized='table') }}

with prices as (
    select * from {{ ref('log_prices') }}
    where source in (select legs.source from {{ ref('int_trade_legs') }} as legs)
),

held as (
    select
        legs.*,
        quoted.month,
        legs.entry_months - legs.horizon_months as left_months
    from {{ ref('int_trade_legs') }} as legs
    inner join {{ ref('curve_series') }} as quoted on legs.source = quoted.source and legs.target = quoted.series
),

-- Every price exists. Inner joins would let the planner pair up all of a month's prices first.
entries as (
    select
        held.source,
        held.follows_paper,
        held.month as origin_month,
        held.horizon_months,
        held.trade_type,
        held.target,
        any_value(held.return_per_point_pct) as return_per_point_pct,
        100 * sum(held.notional * (exp(aged.log_price - bought.log_price) - 1)) as roll_down_pct,
        100 * sum(held.notional * (exp(-bought.log_price * held.horizon_months / held.entry_months) - 1))
            as accrual_pct,
        100 * sum(held.notional * (exp(-bill.log_price) - 1)) as cash_pct,
        100 * sum(held.notional * (aged.log_price - bought.log_price + bill.log_price)) as log_carry_and_roll_pct
    from held
    left join prices as bought
        on {{ same('held', 'bought', 'source, month') }} and held.entry_months = bought.maturity_months
    left join prices as bill
        on {{ same('held', 'bill', 'source, month') }} and held.horizon_months = bill.maturity_months
    left join prices as aged on {{ same('held', 'aged', 'source, month') }} and held.left_months = aged.maturity_months
    group by all
)

select
    entries.*,
    exits.total_pct
from entries
left join {{ ref('int_unit_marks') }} as exits
    on
        {{ same('entries', 'exits', 'source, follows_paper, origin_month, horizon_months, target') }}
        and entries.horizon_months = exits.months_held
order by entries.source, entries.follows_paper, entries.horizon_months, entries.target, entries.origin_month
