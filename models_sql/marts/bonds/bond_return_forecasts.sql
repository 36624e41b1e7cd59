select
    study,
    source,
    model,
    seed,
    origin_month,
    maturity_months,
    horizon_months,
    target_month,
    mean_pct as forecast_pct,
    sd_pct,
    lower_pct,
    upper_pct,
    historical_mean_pct,
    actual_pct,
    is_scored,
    is_stale
from {{ ref('int_bond_returns') }}
