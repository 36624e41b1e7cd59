{{ config(materialized='table') }}

select
    fits.study,
    fits.source,
    fits.model,
    fits.origin_month,
    fits.horizon_months,
    legs.maturity_months,
    forecasts.forecast_pct,
    forecasts.forecast_pct - origins.value_pct as change_pct
from {{ ref('stg_monthly_fits') }} as fits
inner join {{ ref('int_newest_origins') }} as newest on {{ same('fits', 'newest', 'study, source, origin_month') }}
inner join {{ source('results', 'forecasts') }} as forecasts on fits.fingerprint = forecasts.fingerprint
inner join {{ ref('series_legs') }} as legs on forecasts.target = legs.series and legs.kind = 'yield'
left join {{ ref('curve_series') }} as origins
    on fits.source = origins.source and fits.origin_month = origins.month and forecasts.target = origins.series
