{{ config(materialized='table') }}

select
    yields.source,
    yields.month,
    legs.series,
    {{ sum_of_legs('yields.yield_pct') }} as value_pct
from {{ ref('zero_yields') }} as yields
inner join {{ ref('series_legs') }} as legs on yields.maturity_months = legs.maturity_months
group by yields.source, yields.month, legs.series, legs.n_legs
having count(*) = legs.n_legs
order by yields.source, yields.month, legs.series
