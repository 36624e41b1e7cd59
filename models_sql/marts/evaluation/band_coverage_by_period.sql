{{ config(materialized='table') }}

{% set key = 'study, source, horizon_months, target, coverage' %}

with eras as (
    select
        study,
        source,
        model,
        horizon_months,
        target,
        coverage,
        era,
        min(first_month) as first_month,
        max(last_month) as last_month,
        {{ band_record_columns() }}
    from {{ ref('int_band_sums') }}
    group by all
)

select
    eras.study,
    eras.source,
    eras.model,
    eras.horizon_months,
    eras.target,
    eras.coverage,
    concat(year(min(eras.first_month) over own), '-', year(max(eras.last_month) over own)) as period,
    eras.n_forecasts,
    eras.actual_coverage,
    eras.mean_width_pct,
    eras.interval_score_pct,
    no_change.actual_coverage as no_change_coverage,
    eras.interval_score_pct / nullif(no_change.interval_score_pct, 0) as relative_interval_score
from eras
left join eras as no_change
    on {{ same('eras', 'no_change', key ~ ', era, first_month, n_forecasts') }} and no_change.model = 'random_walk'
window own as (partition by eras.study, eras.source, eras.model, eras.era)
order by eras.study, eras.source, eras.model, eras.horizon_months, eras.target, eras.coverage, eras.era
