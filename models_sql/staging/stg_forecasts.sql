select
    fits.study,
    fits.source,
    fits.model,
    fits.origin_month,
    fits.horizon_months,
    forecasts.target,
    forecasts.forecast_pct,
    fits.model_version,
    fits.macro_vintage_month,
    fits.is_real_time,
    fits.is_stale,
    fits.run_id
from {{ ref('stg_monthly_fits') }} as fits
inner join {{ source('results', 'forecasts') }} as forecasts on fits.fingerprint = forecasts.fingerprint
-- Models also forecast the yields that a study's targets are made of. Those are working figures.
where exists (
    select 1 from {{ ref('study_targets') }} as targets
    where {{ same('fits', 'targets', 'study, source') }} and forecasts.target = targets.target
)
