{{ config(materialized='table') }}

with days as (
    select * from {{ ref('curve_days') }}
    where is_trusted
),

-- A complete month's last trusted day is its close.
last_days as (
    select
        source,
        month,
        last_trusted_date as quote_date,
        is_complete,
        last_trusted_date = max(last_trusted_date) over (partition by source) as is_latest
    from {{ ref('month_closes') }}
    where last_trusted_date is not null
),

chosen as (
    select
        source,
        month,
        quote_date,
        case when is_complete then 'month_end' else 'latest' end as role
    from last_days
    where is_complete or is_latest
    union all
    select
        days.source,
        days.month,
        max(days.quote_date) as quote_date,
        'mid_month' as role
    from days
    inner join last_days on {{ same('days', 'last_days', 'source, month') }}
    where last_days.is_complete and day(days.quote_date) between 10 and 15 and days.quote_date < last_days.quote_date
    group by days.source, days.month
)

select
    chosen.source,
    chosen.quote_date,
    chosen.month,
    chosen.role,
    calendar.last_market_day
from chosen
inner join {{ ref('market_months') }} as calendar on {{ same('chosen', 'calendar', 'source, month') }}
order by chosen.source, chosen.quote_date
