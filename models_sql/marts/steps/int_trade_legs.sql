{{ config(materialized='table') }}

-- One month is always needed, for momentum.
with trades as (
    select distinct
        source,
        follows_paper,
        target,
        unnest([1, horizon_months]) as horizon_months
    from {{ ref('int_traded_cells') }}
),

-- A long bond, a steepener, or a butterfly that is short the belly. A zero's DV01 per dollar is its maturity,
-- so notionals inverse to maturity are neutral. The legs add to one dollar gross.
legs as (
    select
        series as target,
        maturity_months,
        case kind when 'yield' then 'duration' when 'slope' then 'slope' else 'butterfly' end as trade_type,
        if(kind = 'yield', 1, -weight) / maturity_months
        / sum(abs(weight) / maturity_months) over (partition by series) as notional,
        if(kind = 'yield', -1, 1)
        / sum(12 * abs(weight) / maturity_months) over (partition by series) as return_per_point_pct
    from {{ ref('series_legs') }}
)

select
    trades.*,
    legs.trade_type,
    legs.notional,
    legs.return_per_point_pct,
    -- The paper buys the target's maturities. Other studies buy the bonds that will have them at the exit,
    -- so that the return depends on the target alone.
    legs.maturity_months + if(trades.follows_paper, 0, trades.horizon_months) as entry_months
from trades
inner join legs on trades.target = legs.target
