select
    study,
    source,
    target_month,
    as_of_date,
    horizon_months,
    funds_pct,
    priced_pct,
    priced_moves,
    priced_relative_rmse,
    forecast_pct,
    forecast_moves,
    forecast_relative_rmse,
    survey_pct,
    survey_moves,
    survey_relative_rmse,
    forecast_relative_rmse_to_priced,
    survey_quarter,
    gap_bp,
    is_stale
from {{ ref('int_policy_paths') }}
where is_latest
