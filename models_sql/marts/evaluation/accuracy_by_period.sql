{{ config(materialized='table') }}

with dated as (
    select
        *,
        year(origin_month) as origin_year,
        {{ era_number('origin_month') }} as era
    from {{ ref('int_realised') }}
),

-- Each origin counts in its year, and again in its era.
periods as (
    select
        study,
        source,
        model,
        horizon_months,
        target,
        era,
        origin_year,
        min(origin_month) as first_month,
        max(origin_month) as last_month,
        {{ accuracy_columns() }},
        {{ forward_accuracy_columns() }}
    from dated
    group by study, source, model, horizon_months, target, era, rollup (origin_year)
)

select
    study,
    source,
    model,
    horizon_months,
    target,
    coalesce(
        cast(origin_year as varchar), concat(year(min(first_month) over own), '-', year(max(last_month) over own))
    ) as period,
    if(origin_year is null, 'era', 'year') as period_type,
    n_forecasts,
    rmse_pct,
    random_walk_rmse_pct,
    relative_rmse,
    forward_rmse_pct,
    relative_rmse_to_forward
from periods
window own as (partition by study, source, model, era)
order by study, source, model, horizon_months, target, period
