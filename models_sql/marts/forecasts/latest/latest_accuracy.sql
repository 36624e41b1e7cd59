select
    study,
    source,
    target,
    horizon_months,
    n_forecasts,
    rmse_pct,
    relative_rmse,
    dm_p_value,
    relative_rmse_to_forward,
    forward_p_value,
    relative_rmse_to_month_end,
    month_end_p_value,
    coverage_80,
    first_origin_month,
    last_origin_month,
    is_stale
from {{ ref('outlook_accuracy') }}
where made_at = 'mid_month' and basis = 'par'
