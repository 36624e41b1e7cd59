{{ config(materialized='table') }}

with days as (
    select
        days.*,
        calendar.last_market_day,
        calendar.earliest_close_day,
        lead(days.quote_date) over (partition by days.source order by days.quote_date) as next_date,
        max(days.quote_date) over (partition by days.source) as newest_date,
        max(days.quote_date) filter (where days.is_trusted) over (partition by days.source) as newest_trusted_date,
        max(days.quote_date) filter (where days.is_trusted)
            over (partition by days.source, days.month)
            as last_trusted_date
    from {{ ref('curve_days') }} as days
    inner join {{ ref('market_months') }} as calendar on {{ same('days', 'calendar', 'source, month') }}
),

-- The close is the last quoted day, unless that is a doubted row after a good close on the last market day.
closes as (
    select
        *,
        newest_date >= last_market_day as has_ended,
        quote_date >= last_market_day
        or is_accepted_as_close
        or (quote_date >= earliest_close_day and coalesce(newest_trusted_date > last_market_day, false))
            as is_at_the_end
    from days
    qualify row_number() over (
        partition by source, month order by is_trusted and quote_date >= last_market_day desc, quote_date desc
    ) = 1
)

select
    source,
    month,
    quote_date,
    last_trusted_date,
    has_ended and is_trusted and is_at_the_end as is_complete,
    has_ended and not (is_trusted and is_at_the_end) as is_held,
    case
        when has_ended and not is_at_the_end
            then
                concat_ws(
                    ', and ',
                    printf(
                        'its quotes stop on %s, before its last market day, yet there is a row dated %s',
                        cast(quote_date as varchar), cast(next_date as varchar)
                    ),
                    reason
                )
        when has_ended then reason
    end as reason
from closes
order by source, month
