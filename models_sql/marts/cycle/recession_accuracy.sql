{{ config(materialized='table') }}

with dated as (
    select
        forecasts.*,
        periods.period,
        cast(forecasts.is_recession as integer) as outcome
    from {{ ref('recession_probability') }} as forecasts
    inner join (
        values ('all', 0, 9999), ('before 2022', 0, 2021), ('2022-2024', 2022, 2024)
    ) as periods (period, first_year, last_year)
        on year(forecasts.origin_month) between periods.first_year and periods.last_year
    where forecasts.is_scored and forecasts.is_recession is not null
),

ranked as (
    select
        *,
        rank() over (partition by study, model, period order by probability)
        + (count(*) over (partition by study, model, period, probability) - 1) / 2 as mean_rank
    from dated
)

select
    study,
    model,
    period,
    count(*) as n_forecasts,
    cast(sum(outcome) as bigint) as n_recession_months,
    (sum(mean_rank * outcome) / nullif(sum(outcome), 0) - (sum(outcome) + 1) / 2)
    / nullif(sum(1 - outcome), 0) as auc,
    avg((probability - outcome) ^ 2) as brier_score,
    avg((base_rate - outcome) ^ 2) as base_rate_brier_score,
    max(probability) as peak_probability,
    count(*) filter (where probability > 0.5 and outcome = 0) as n_false_alarm_months,
    bool_and(is_real_time) as is_real_time
from ranked
group by study, model, period
