select
    portfolio,
    horizon_months,
    horizon_date,
    carry_pct,
    roll_down_pct,
    no_change_return_pct,
    forward_return_pct,
    cash_return_pct,
    expected_return_pct,
    var_95_pct,
    es_95_pct,
    carry,
    roll_down,
    no_change_return,
    forward_return,
    cash_return,
    expected_return,
    var_95,
    es_95
from {{ source('valuations', 'portfolio_returns') }}
where line = 0
