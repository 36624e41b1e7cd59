with fits as (
    select * from {{ ref('stg_monthly_fits') }}
),

bands as (
    select
        fits.study,
        fits.source,
        fits.model,
        fits.origin_month,
        fits.horizon_months,
        widths.*
    from fits
    inner join {{ source('results', 'bands') }} as widths on fits.fingerprint = widths.fingerprint
)

select
    fits.study,
    fits.source,
    fits.model,
    fits.origin_month,
    fits.horizon_months,
    forecasts.target,
    forecasts.forecast_pct,
    bands.half_width_50_pct,
    bands.half_width_80_pct,
    bands.half_width_95_pct,
    bands.width_below_50_pct,
    bands.width_below_80_pct,
    bands.width_below_95_pct,
    fits.model_version,
    fits.macro_vintage_month,
    fits.is_real_time,
    fits.is_stale,
    fits.run_id
from fits
inner join {{ source('results', 'forecasts') }} as forecasts on fits.fingerprint = forecasts.fingerprint
-- Models also forecast the yields that a study's targets are made of. Those are working figures.
inner join {{ ref('study_targets') }} as targets
    on {{ same('fits', 'targets', 'study, source') }} and forecasts.target = targets.target
left join bands
    on
        fits.study = bands.study
        and fits.source = bands.source
        and fits.model = bands.model
        and fits.origin_month = bands.origin_month
        and fits.horizon_months = bands.horizon_months
        and forecasts.target = bands.target
