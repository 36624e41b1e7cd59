with newest as (
    select
        source,
        max(quote_date) filter (where is_trusted) as trusted_date
    from {{ ref('curve_days') }}
    group by source
)

select
    doubts.source,
    doubts.quote_date,
    doubts.maturity_months,
    doubts.fault,
    doubts.yield_pct,
    doubts.file_id,
    doubts.trusted_date,
    doubts.trusted_pct,
    held.month is not null as is_holding_month,
    doubts.reason
from {{ ref('quote_doubts') }} as doubts
inner join newest on doubts.source = newest.source
left join {{ ref('held_months') }} as held on {{ same('doubts', 'held', 'source, quote_date') }}
-- A gap in the middle of a past month costs nothing, and publishers leave such gaps themselves.
where doubts.fault != 'missing' or held.month is not null or doubts.quote_date > newest.trusted_date
