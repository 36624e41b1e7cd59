{{ config(materialized='table') }}

with bins (lowest_probability, highest_probability) as (
    values (0.0, 0.05), (0.05, 0.15), (0.15, 0.3), (0.3, 0.5)
),

-- A forecast of 90% is one of 10% for the opposite.
unlikelier as (
    select
        study,
        source,
        target,
        timing,
        horizon_months,
        round(least(probability, 1 - probability), 4) as chance,
        case when probability > 0.5 then 1 - outcome else outcome end as came
    from {{ ref('int_chance_outcomes') }}
)

select
    unlikelier.study,
    unlikelier.source,
    unlikelier.target,
    unlikelier.timing,
    unlikelier.horizon_months,
    cast(bins.lowest_probability as double) as lowest_probability,
    cast(bins.highest_probability as double) as highest_probability,
    count(*) as n_forecasts,
    avg(unlikelier.chance) as mean_probability,
    avg(unlikelier.came) as frequency
from unlikelier
inner join bins
    on
        unlikelier.chance >= bins.lowest_probability
        and (unlikelier.chance < bins.highest_probability or bins.highest_probability = 0.5)
group by all
