{{ config(materialized='table') }}

-- Every rule that depends on a market's calendar reads it here.
with months as (
    select distinct
        source,
        {{ month_of('quote_date') }} as month
    from {{ ref('stg_curve_quotes') }}
),

calendars as (
    select
        source,
        month,
        {{ last_market_day('month') }} as last_market_day,
        -- Only the Treasury's holidays are known, since Memorial Day moved to Mondays in 1971.
        -- Other markets may shut sooner, above all at the year's end.
        case
            when source = 'treasury' and year(month) >= 1971 then 0
            when month(month) = 12 then 3
            else 2
        end as n_spare_weekdays,
        source = 'treasury' as is_shut_at_weekends
    from months
)

select
    source,
    month,
    last_market_day,
    last_market_day - n_spare_weekdays - case when isodow(last_market_day) <= n_spare_weekdays then 2 else 0 end
        as earliest_close_day,
    is_shut_at_weekends
from calendars
order by source, month
