{{ config(materialized='table') }}

with scored as (
    select issued.*
    from {{ ref('forecasts_as_issued') }} as issued
    inner join {{ ref('stg_studies') }} as studies on {{ same('issued', 'studies', 'study, source') }}
    where issued.actual_pct is not null and issued.origin_month >= studies.first_scored_month
)

select
    study,
    source,
    model,
    horizon_months,
    target,
    is_backfill,
    {{ accuracy_columns() }}
from scored
group by study, source, model, horizon_months, target, is_backfill
