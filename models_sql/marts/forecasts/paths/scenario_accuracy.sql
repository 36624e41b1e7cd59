{{ config(materialized='table') }}

with tried as (
    select
        fits.study,
        fits.source,
        fits.origin_month,
        backtests.*,
        count(*) over (partition by fits.study, fits.source, backtests.given_target) as n_with_given
    from {{ ref('stg_monthly_fits') }} as fits
    inner join {{ source('paths', 'scenario_backtests') }} as backtests on fits.fingerprint = backtests.fingerprint
),

-- Where the shortest yield has gaps, the one that was pinned most often is scored.
alike as (
    select * from tried
    qualify rank() over (partition by study, source order by n_with_given desc, given_target asc) = 1
)

select
    study,
    source,
    target,
    horizon_months,
    given_target,
    {{ add_months('min(origin_month)', -12) }} as first_origin_month,
    count(*) as n_forecasts,
    sqrt(avg(power(actual_pct - scenario_pct, 2))) as rmse_pct,
    sqrt(avg(power(actual_pct - baseline_pct, 2))) as baseline_rmse_pct,
    rmse_pct / nullif(baseline_rmse_pct, 0) as relative_rmse,
    avg(cast(actual_pct between lower_80_pct and upper_80_pct as integer)) as coverage_80
from alike
group by study, source, target, horizon_months, given_target
