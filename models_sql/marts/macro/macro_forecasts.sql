{{ config(materialized='table') }}

with forecasts as (
    select
        fits.*,
        outputs.forecast,
        outputs.data_month
    from {{ ref('stg_monthly_fits') }} as fits
    inner join {{ source('results', 'macro_forecasts') }} as outputs on fits.fingerprint = outputs.fingerprint
),

revised_levels as (
    select * from {{ ref('macro_levels') }}
    where vintage_month in (
        select forecasts.macro_vintage_month from forecasts
        where not forecasts.is_real_time
    )
),

revised as (
    {{ average_changes('revised_levels', 'revised_levels', ref('horizons')) }}
)

select
    forecasts.study,
    forecasts.is_real_time,
    forecasts.model,
    forecasts.feature_set,
    forecasts.target,
    forecasts.target_type,
    forecasts.horizon_months,
    forecasts.origin_month,
    forecasts.data_month,
    {{ add_months('forecasts.data_month', 'forecasts.horizon_months') }} as target_month,
    forecasts.forecast,
    if(forecasts.is_real_time, released.average_change, revised.average_change) as actual,
    forecasts.macro_vintage_month,
    if(forecasts.is_real_time, released.vintage_month, revised.vintage_month) as actual_vintage_month,
    forecasts.origin_month >= studies.first_scored_month as is_scored,
    forecasts.is_stale
from forecasts
inner join {{ ref('stg_studies') }} as studies on {{ same('forecasts', 'studies', 'study, source') }}
left join {{ ref('macro_first_releases') }} as released
    on
        forecasts.target = released.series
        and forecasts.data_month = released.month
        and forecasts.horizon_months = released.horizon_months
left join revised
    on
        forecasts.macro_vintage_month = revised.vintage_month
        and forecasts.target = revised.series
        and forecasts.data_month = revised.month
        and forecasts.horizon_months = revised.horizon_months
order by
    forecasts.study, forecasts.model, forecasts.feature_set, forecasts.target, forecasts.target_type,
    forecasts.is_real_time, forecasts.horizon_months, forecasts.origin_month
