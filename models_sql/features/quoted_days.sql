with quotes as (
    select * from {{ ref('daily_quotes') }}
),

days as (
    select
        source,
        quote_date,
        {{ month_of('quote_date') }} as month,
        count(*) as n_tenors
    from quotes
    group by source, quote_date
),

acceptances as (
    select
        accepted.source,
        accepted.quote_date,
        accepted.is_close,
        count(*) as n_accepted,
        count(quotes.yield_pct) as n_unchanged
    from {{ source('accepted', 'accepted_quotes') }} as accepted
    left join quotes on {{ same('accepted', 'quotes', 'source, quote_date, maturity_months, yield_pct') }}
    group by accepted.source, accepted.quote_date, accepted.is_close, accepted.run_id
)

-- An acceptance holds while the day has exactly the quotes that were accepted.
select
    days.source,
    days.quote_date,
    days.month,
    days.n_tenors,
    calendar.is_shut_at_weekends and isodow(days.quote_date) > 5 as is_market_shut,
    count(acceptances.source) > 0 as is_accepted,
    coalesce(bool_or(acceptances.is_close), false) as is_accepted_as_close
from days
inner join {{ ref('market_months') }} as calendar on {{ same('days', 'calendar', 'source, month') }}
left join acceptances
    on
        {{ same('days', 'acceptances', 'source, quote_date') }}
        and days.n_tenors = acceptances.n_accepted
        and days.n_tenors = acceptances.n_unchanged
group by days.source, days.quote_date, days.month, days.n_tenors, calendar.is_shut_at_weekends
