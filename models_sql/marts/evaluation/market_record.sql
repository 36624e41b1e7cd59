{{ config(materialized='table') }}

-- A cell is one default target at one of the four usual horizons, with three years of outcomes or more.
with cells as (
    select accuracy.* from {{ ref('accuracy_by_period') }} as accuracy
    inner join {{ ref('targets') }} as targets on accuracy.target = targets.target and targets.is_default
    where
        accuracy.model = 'combined'
        and accuracy.period_type = 'era'
        and accuracy.horizon_months in (1, 3, 6, 12)
        and accuracy.n_forecasts >= 36
)

select
    cells.study,
    cells.source,
    cells.period,
    conventions.title,
    count(*) as n_cells,
    avg(cells.relative_rmse order by cells.horizon_months, cells.target) as relative_rmse,
    avg(cells.relative_rmse_to_forward order by cells.horizon_months, cells.target) as relative_rmse_to_forward,
    max(cells.relative_rmse) as worst_relative_rmse
from cells
inner join {{ ref('source_conventions') }} as conventions on cells.source = conventions.source
group by cells.study, cells.source, cells.period, conventions.title
order by cells.study, cells.source, cells.period
