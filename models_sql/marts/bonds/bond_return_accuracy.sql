select
    study,
    source,
    affine_model as model,
    seed,
    period,
    maturity_months,
    horizon_months,
    n_forecasts,
    100 * (1 - (rmse / nullif(benchmark_rmse, 0)) ^ 2) as r2_os_pct,
    cw_p_value,
    dm_p_value
from {{ ref('int_bond_comparisons') }}
