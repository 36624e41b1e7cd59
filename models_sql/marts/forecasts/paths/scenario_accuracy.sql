{{ config(materialized='table') }}

select
    fits.study,
    fits.source,
    tried.target,
    tried.horizon_months,
    arg_max(tried.given_target, fits.origin_month) as given_target,
    {{ add_months('min(fits.origin_month)', -12) }} as first_origin_month,
    count(*) as n_forecasts,
    sqrt(avg(power(tried.actual_pct - tried.scenario_pct, 2))) as rmse_pct,
    sqrt(avg(power(tried.actual_pct - tried.baseline_pct, 2))) as baseline_rmse_pct,
    rmse_pct / nullif(baseline_rmse_pct, 0) as relative_rmse,
    avg(cast(tried.actual_pct between tried.lower_80_pct and tried.upper_80_pct as integer)) as coverage_80
from {{ source('results', 'fits') }} as fits
inner join {{ source('paths', 'scenario_backtests') }} as tried on fits.fingerprint = tried.fingerprint
group by fits.study, fits.source, tried.target, tried.horizon_months
