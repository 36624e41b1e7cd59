select
    quotes.source,
    quotes.quote_date,
    quotes.maturity_months,
    quotes.kind as basis,
    case when quotes.kind = 'zero' then conventions.compounding end as compounding,
    -- Staging made every zero yield continuous. Rounding gives the file's own digits back.
    case
        when quotes.kind = 'par' or conventions.compounding = 'continuous' then quotes.yield_pct
        when conventions.compounding = 'annual' then round(100 * (exp(quotes.yield_pct / 100) - 1), 10)
        when conventions.compounding = 'semiannual' then round(200 * (exp(quotes.yield_pct / 200) - 1), 10)
    end as yield_pct,
    days.is_trusted,
    quotes.file_id
from {{ ref('daily_quotes') }} as quotes
inner join {{ ref('curve_days') }} as days on {{ same('quotes', 'days', 'source, quote_date') }}
inner join {{ ref('source_conventions') }} as conventions on quotes.source = conventions.source
