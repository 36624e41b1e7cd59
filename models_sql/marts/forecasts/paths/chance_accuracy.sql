{{ config(materialized='table') }}

select
    study,
    source,
    target,
    timing,
    horizon_months,
    min(origin_month) as first_origin_month,
    count(distinct origin_month) as n_origins,
    count(*) as n_forecasts,
    avg(power(probability - outcome, 2)) as brier_score,
    avg(power(no_change_probability - outcome, 2)) as no_change_brier_score,
    brier_score / nullif(no_change_brier_score, 0) as relative_brier_score
from {{ ref('int_chance_outcomes') }}
group by study, source, target, timing, horizon_months
