{{ config(materialized='table') }}

with prices as (
    select * from {{ ref('log_prices') }}
    where source in (select legs.source from {{ ref('int_trade_legs') }} as legs)
),

held as (
    select
        legs.*,
        entered.month as origin_month,
        marked.month as mark_month,
        steps.horizon_months as months_held,
        legs.entry_months - steps.horizon_months as left_months,
        legs.horizon_months - steps.horizon_months as bill_left_months
    from {{ ref('int_trade_legs') }} as legs
    inner join {{ ref('horizons') }} as steps on legs.horizon_months >= steps.horizon_months
    inner join {{ ref('curve_series') }} as entered on legs.source = entered.source and legs.target = entered.series
    inner join {{ ref('curve_series') }} as marked
        on
            {{ same('entered', 'marked', 'source, series') }}
            and marked.month = {{ add_months('entered.month', 'steps.horizon_months') }}
),

-- Every price exists. Inner joins would let the planner pair up all of a month's prices first.
-- Cash is the bill that matures at the exit, and is marked like the bonds.
marks as (
    select
        held.source,
        held.follows_paper,
        held.horizon_months,
        held.trade_type,
        held.target,
        held.origin_month,
        held.mark_month,
        held.months_held,
        100 * sum(held.notional * (exp(bond.log_price - bought.log_price) - 1)) as total_pct,
        100 * sum(held.notional * (exp(bill.log_price - lent.log_price) - 1)) as cash_pct
    from held
    left join prices as bought
        on
            held.source = bought.source
            and held.origin_month = bought.month
            and held.entry_months = bought.maturity_months
    left join prices as lent
        on held.source = lent.source and held.origin_month = lent.month and held.horizon_months = lent.maturity_months
    left join prices as bond
        on held.source = bond.source and held.mark_month = bond.month and held.left_months = bond.maturity_months
    left join prices as bill
        on held.source = bill.source and held.mark_month = bill.month and held.bill_left_months = bill.maturity_months
    group by all
)

select
    *,
    total_pct - lag(total_pct, 1, 0) over trade as month_total_pct,
    cash_pct - lag(cash_pct, 1, 0) over trade as month_cash_pct,
    -- The cost of entry is booked with the first mark, and the cost of exit with the last.
    {{ cost_each_way_pct() }} * (
        cast(row_number() over trade = 1 as integer) + cast(months_held = horizon_months as integer)
    ) as month_cost_pct
from marks
window trade as (partition by source, follows_paper, horizon_months, target, origin_month order by months_held)
