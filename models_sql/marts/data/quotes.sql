select
    quotes.source,
    quotes.quote_date,
    quotes.maturity_months,
    quotes.kind as basis,
    quotes.yield_pct,
    days.is_trusted,
    quotes.file_id
from {{ ref('daily_quotes') }} as quotes
inner join {{ ref('curve_days') }} as days on {{ same('quotes', 'days', 'source, quote_date') }}
