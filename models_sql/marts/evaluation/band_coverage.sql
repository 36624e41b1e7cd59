{{ config(materialized='table') }}

with outcomes as (
    select
        bands.*,
        greatest(bands.lower_pct - scored.actual_pct, scored.actual_pct - bands.upper_pct, 0) as miss_pct
    from {{ ref('forecast_bands') }} as bands
    inner join {{ ref('int_scored') }} as scored
        on {{ same('bands', 'scored', 'study, source, model, origin_month, horizon_months, target') }}
    where bands.lower_pct is not null
)

select
    study,
    source,
    model,
    horizon_months,
    target,
    coverage,
    count(*) as n_forecasts,
    avg(cast(miss_pct = 0 as integer)) as actual_coverage,
    avg(upper_pct - lower_pct) as mean_width_pct,
    avg(upper_pct - lower_pct + 2 * miss_pct / (1 - coverage)) as interval_score_pct
from outcomes
group by study, source, model, horizon_months, target, coverage
