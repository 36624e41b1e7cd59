with quotes as (
    select
        *,
        {{ month_of('quote_date') }} as month
    from {{ ref('stg_curve_quotes') }}
),

newest_release as (
    select * from quotes
    qualify row_number() over (
        partition by source, month, maturity_months order by release_rank desc, quote_date desc
    ) = 1
),

-- A tenor that was not quoted on the month's last day is dropped, never carried forward.
last_day as (
    select * from newest_release
    qualify quote_date = max(quote_date) over (partition by source, month)
)

select
    source,
    kind,
    month,
    quote_date,
    maturity_months,
    yield_pct,
    max(quote_date) over (partition by source) >= {{ last_market_day('month') }} as is_complete
from last_day
order by source, month, maturity_months
