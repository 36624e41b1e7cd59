select
    study,
    source,
    model,
    benchmark,
    horizon_months,
    target,
    n_forecasts,
    rmse as rmse_pct,
    benchmark_rmse as benchmark_rmse_pct,
    rmse / nullif(benchmark_rmse, 0) as relative_rmse,
    dm_statistic,
    dm_p_value,
    hln_p_value,
    paper_p_value,
    cw_p_value,
    untested_reason
from {{ ref('int_curve_comparisons') }}
