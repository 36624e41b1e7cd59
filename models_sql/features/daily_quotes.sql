{{ config(materialized='table') }}

with quotes as (
    select * from {{ ref('stg_curve_quotes') }}
),

file_days as (
    select distinct
        source,
        release_rank,
        quote_date,
        {{ month_of('quote_date') }} as month
    from quotes
),

-- A file of month ends may call Sunday the 31st what a newer one calls Friday the 29th. They are one close.
month_end_rows as (
    select
        file_days.source,
        file_days.release_rank,
        file_days.month,
        max(file_days.quote_date) as quote_date
    from file_days
    inner join {{ ref('market_months') }} as calendar on {{ same('file_days', 'calendar', 'source, month') }}
    group by file_days.source, file_days.release_rank, file_days.month
    having min(file_days.quote_date) >= min(calendar.last_market_day)
),

days_in_force as (
    select file_days.* from file_days
    where not exists (
        select 1 from month_end_rows as newer
        where
            {{ same('file_days', 'newer', 'source, month') }}
            and newer.release_rank > file_days.release_rank
            and newer.quote_date < file_days.quote_date
    )
)

select
    quotes.source,
    quotes.kind,
    quotes.quote_date,
    quotes.maturity_months,
    arg_max(quotes.yield_pct, quotes.release_rank) as yield_pct,
    arg_max(quotes.file_id, quotes.release_rank) as file_id
from quotes
inner join days_in_force on {{ same('quotes', 'days_in_force', 'source, release_rank, quote_date') }}
group by quotes.source, quotes.kind, quotes.quote_date, quotes.maturity_months
order by quotes.source, quotes.quote_date, quotes.maturity_months
