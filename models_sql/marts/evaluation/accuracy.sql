{{ config(materialized='table') }}

with cells as (
    select
        study,
        source,
        model,
        horizon_months,
        target,
        {{ accuracy_columns() }},
        {{ forward_accuracy_columns() }},
        min(origin_month) as first_origin_month,
        max(origin_month) as last_origin_month,
        bool_and(is_real_time) as is_real_time,
        bool_or(is_stale) as is_stale
    from {{ ref('int_scored') }}
    group by study, source, model, horizon_months, target
)

select
    cells.study,
    cells.source,
    cells.model,
    cells.horizon_months,
    cells.target,
    cells.n_forecasts,
    cells.rmse_pct,
    cells.random_walk_rmse_pct,
    cells.relative_rmse,
    tests.dm_p_value,
    tests.hln_p_value,
    tests.paper_p_value,
    case
        when cells.model = 'random_walk' then 'this is the benchmark' else tests.untested_reason
    end as untested_reason,
    cells.first_origin_month,
    cells.last_origin_month,
    cells.is_real_time,
    cells.is_stale,
    cells.forward_rmse_pct,
    cells.relative_rmse_to_forward
from cells
left join {{ ref('model_comparisons') }} as tests
    on {{ same('cells', 'tests', 'study, source, model, horizon_months, target') }} and tests.benchmark = 'random_walk'
order by cells.study, cells.source, cells.model, cells.horizon_months, cells.target
