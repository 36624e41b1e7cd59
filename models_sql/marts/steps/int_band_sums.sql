{{ config(materialized='table') }}

with ends as (
    select
        realised.*,
        {{ band_columns('realised', 'bands') }}
    from {{ ref('int_realised') }} as realised
    inner join {{ ref('stg_bands') }} as bands
        on {{ same('realised', 'bands', 'study, source, model, origin_month, horizon_months, target') }}
),

outcomes as (
    select
        ends.*,
        levels.coverage,
        {{ band_at_coverage('ends', 'levels.coverage') }},
        greatest(lower_pct - ends.actual_pct, ends.actual_pct - upper_pct, 0) as miss_pct
    from ends
    cross join {{ coverages() }} as levels (coverage)
)

select
    study,
    source,
    model,
    horizon_months,
    target,
    coverage,
    {{ era_number('origin_month') }} as era,
    is_scored,
    min(origin_month) as first_month,
    max(origin_month) as last_month,
    count(*) as n_bands,
    count(*) filter (where miss_pct = 0) as n_inside,
    sum(upper_pct - lower_pct) as total_width_pct,
    sum(miss_pct) as total_miss_pct
from outcomes
where lower_pct is not null
group by all
