-- A complete month's last trusted day is its close.
select
    quotes.source,
    quotes.kind,
    conventions.coupons_per_year,
    closes.month,
    quotes.quote_date,
    quotes.maturity_months,
    quotes.yield_pct,
    closes.is_complete
from {{ ref('month_closes') }} as closes
inner join {{ ref('daily_quotes') }} as quotes
    on closes.source = quotes.source and closes.last_trusted_date = quotes.quote_date
inner join {{ ref('source_conventions') }} as conventions on closes.source = conventions.source
order by quotes.source, closes.month, quotes.maturity_months
