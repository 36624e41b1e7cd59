{{ config(materialized='table') }}

with dated as (
    {{ with_periods(ref('int_realised')) }}
)

select
    study,
    source,
    model,
    horizon_months,
    target,
    period,
    period_type,
    {{ accuracy_columns() }},
    {{ forward_accuracy_columns() }}
from dated
group by study, source, model, horizon_months, target, period, period_type
order by study, source, model, horizon_months, target, period
