select
    portfolio,
    line,
    maturity_months,
    key_rate_duration,
    dv01
from {{ source('valuations', 'portfolio_key_rates') }}
where line > 0
