select
    study,
    source,
    made_at,
    path,
    horizon_months,
    n_forecasts,
    rmse_pct,
    relative_rmse_to_no_change as relative_rmse,
    no_change_p_value as dm_p_value,
    relative_rmse_to_priced,
    priced_p_value,
    cast(first_origin_month as date) as first_origin_month,
    cast(last_origin_month as date) as last_origin_month
from {{ ref('int_policy_records') }}
