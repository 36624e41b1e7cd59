{{ config(materialized='table') }}

with cells as (
    select
        study,
        is_real_time,
        target,
        horizon_months,
        model,
        feature_set,
        target_type,
        contender,
        count(*) as n_forecasts,
        sqrt(avg(error ^ 2)) as rmse
    from {{ ref('int_macro_errors') }}
    group by all
)

select
    cells.study,
    cells.is_real_time,
    cells.model,
    cells.feature_set,
    cells.target,
    cells.target_type,
    cells.horizon_months,
    cells.n_forecasts,
    cells.rmse,
    if(cells.contender = 'fm/F/direct', 1, tests.rmse / nullif(tests.benchmark_rmse, 0)) as relative_rmse,
    tests.dm_p_value,
    tests.cw_p_value,
    sets.p_value as mcs_p_value,
    if(cells.contender = 'fm/F/direct', 'this is the benchmark', tests.untested_reason) as untested_reason
from cells
left join {{ ref('int_macro_comparisons') }} as tests
    on {{ same('cells', 'tests', 'study, is_real_time, target, horizon_months') }} and cells.contender = tests.model
left join {{ ref('int_confidence_sets') }} as sets
    on
        {{ same('cells', 'sets', 'study, target, horizon_months') }}
        and cells.contender = sets.contender
        and sets.subject = if(cells.is_real_time, 'macro_real_time', 'macro_revised')
        and not sets.is_stale
