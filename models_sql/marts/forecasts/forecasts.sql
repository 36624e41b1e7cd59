-- DuckDB expects far fewer forecasts than there are. This filter, and the left join to the studies, keep it from
-- hashing the forecasts where it should hash the yields.
with quoted as (
    select * from {{ ref('curve_series') }}
    where series in (select targets.target from {{ ref('study_targets') }} as targets)
)

select
    forecasts.study,
    forecasts.source,
    forecasts.model,
    forecasts.origin_month,
    forecasts.horizon_months,
    forecasts.target,
    {{ add_months('forecasts.origin_month', 'forecasts.horizon_months') }} as target_month,
    origins.value_pct as origin_pct,
    forecasts.forecast_pct,
    actuals.value_pct as actual_pct,
    forecasts.macro_vintage_month,
    forecasts.origin_month >= studies.first_scored_month as is_scored,
    forecasts.is_real_time,
    forecasts.is_stale,
    forecasts.model_version,
    forecasts.run_id
from {{ ref('stg_forecasts') }} as forecasts
left join {{ ref('stg_studies') }} as studies on {{ same('forecasts', 'studies', 'study, source') }}
left join quoted as origins
    on
        forecasts.source = origins.source
        and forecasts.target = origins.series
        and forecasts.origin_month = origins.month
left join quoted as actuals
    on
        forecasts.source = actuals.source
        and forecasts.target = actuals.series
        and actuals.month = {{ add_months('forecasts.origin_month', 'forecasts.horizon_months') }}
