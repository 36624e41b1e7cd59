{{ config(materialized='table') }}

-- Every rule that depends on a market's calendar reads it here.
with calendars as (
    select
        months.source,
        cast(months.month as date) as month,
        cast(months.last_market_day as date) as last_market_day,
        -- Where not every holiday is known, the market may shut sooner, above all at the year's end.
        case
            when year(months.month) >= conventions.exact_since_year then 0
            when month(months.month) = 12 then 3
            else 2
        end as n_spare_weekdays,
        conventions.is_shut_at_weekends
    from {{ ref('calendar_months') }} as months
    inner join {{ ref('source_conventions') }} as conventions on months.source = conventions.source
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
