select
    source,
    cast(month as date) as month,
    cast(maturity_months as integer) as maturity_months,
    yield_pct,
    cast(quote_date as date) as quote_date
from {{ ref('zero_curves') }}
