select
    source,
    month,
    maturity_months,
    yield_pct,
    quote_date
from {{ ref('zero_yields') }}
