{{ config(materialized='table') }}

with par as (
    select
        quotes.quote_date,
    {% for name, months in {'three_month': 3, 'two_year': 24, 'ten_year': 120}.items() %}
        max(quotes.yield_pct) filter (where quotes.maturity_months = {{ months }})
            as {{ name }}_pct{{ '' if loop.last else ',' }}
    {% endfor %}
    from {{ ref('daily_quotes') }} as quotes
    inner join {{ ref('curve_days') }} as days on {{ same('quotes', 'days', 'source, quote_date') }}
    inner join {{ ref('source_conventions') }} as conventions on quotes.source = conventions.source
    -- A day that only lacks some tenors keeps the others.
    where conventions.has_us_extras and days.is_plausible and not days.is_stray
    group by quotes.quote_date
)

select
    par.quote_date as day,
    par.three_month_pct,
    par.two_year_pct,
    par.ten_year_pct,
    bills.value as bill_pct
from par
left join {{ ref('stg_series') }} as bills on par.quote_date = bills.observation_date and bills.series = 'DTB3'
order by par.quote_date
