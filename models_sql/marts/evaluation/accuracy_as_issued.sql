{{ config(materialized='table') }}

{% set key = 'study, source, model, horizon_months, target, is_backfill' %}

with scored as (
    select
        issued.*,
        issued.is_from_withdrawn_file or issued.is_from_corrected_quote as is_flagged
    from {{ ref('forecasts_as_issued') }} as issued
    inner join {{ ref('stg_studies') }} as studies on {{ same('issued', 'studies', 'study, source') }}
    where issued.actual_pct is not null and issued.origin_month >= studies.first_scored_month
),

records as (
    select
        {{ key }},
        is_flagged,
        {{ accuracy_columns() }}
    from scored
    group by {{ key }}, is_flagged
)

select
    {{ key }},
    coalesce(max(n_forecasts) filter (where not is_flagged), 0) as n_forecasts,
    max(rmse_pct) filter (where not is_flagged) as rmse_pct,
    max(random_walk_rmse_pct) filter (where not is_flagged) as random_walk_rmse_pct,
    max(relative_rmse) filter (where not is_flagged) as relative_rmse,
    coalesce(max(n_forecasts) filter (where is_flagged), 0) as n_flagged_forecasts,
    max(rmse_pct) filter (where is_flagged) as flagged_rmse_pct,
    max(random_walk_rmse_pct) filter (where is_flagged) as flagged_random_walk_rmse_pct,
    max(relative_rmse) filter (where is_flagged) as flagged_relative_rmse
from records
group by {{ key }}
