{{ config(materialized='table') }}

select
    study,
    source,
    model,
    horizon_months,
    target,
    coverage,
    {{ band_record_columns() }}
from {{ ref('int_band_sums') }}
where is_scored
group by study, source, model, horizon_months, target, coverage
