{{ config(materialized='table') }}

with supplied as (
    select
        quotes.source as name,
        true as is_month_end,
        quotes.quote_date as day,
        quotes.file_id
    from {{ ref('daily_quotes') }} as quotes
    inner join {{ ref('month_closes') }} as closes
        on quotes.source = closes.source and quotes.quote_date = closes.last_trusted_date
    union all
    select
        source as name,
        false as is_month_end,
        quote_date as day,
        file_id
    from {{ ref('daily_quotes') }}
    union all
    select
        series as name,
        false as is_month_end,
        observation_date as day,
        file_id
    from {{ ref('stg_series') }}
    union all
    select
        'real_time_gdp' as name,
        false as is_month_end,
        vintage_month as day,
        file_id
    from {{ ref('stg_gdp_vintages') }}
)

select
    name,
    is_month_end,
    file_id,
    min(day) as first_date,
    max(day) as last_date
from supplied
group by name, is_month_end, file_id
