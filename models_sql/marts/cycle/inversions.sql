{{ config(materialized='table') }}

with spreads as (
    select
        month,
        '10y-2y' as spread,
        spread_pct
    from {{ ref('cycle_months') }}
    union all
    select
        month,
        '10y-3m' as spread,
        bill_spread_pct as spread_pct
    from {{ ref('cycle_months') }}
),

-- Consecutive months share their month less their rank.
inverted as (
    select
        *,
        {{ add_months('month', '-row_number() over (partition by spread order by month)') }} as run
    from spreads
    where spread_pct < 0
),

runs as (
    select
        spread,
        min(month) as first_month,
        max(month) as last_month,
        count(*) as n_months,
        min(spread_pct) as deepest_pct
    from inverted
    group by spread, run
)

select
    runs.spread,
    runs.first_month,
    runs.last_month,
    runs.n_months,
    runs.deepest_pct,
    min(recessions.recession_month) as recession_month,
    datediff('month', runs.first_month, min(recessions.recession_month)) as lead_months
from runs
left join {{ ref('recessions') }} as recessions
    on datediff('month', runs.first_month, recessions.recession_month) between 0 and 36
group by runs.spread, runs.first_month, runs.last_month, runs.n_months, runs.deepest_pct
