{{ config(materialized='table') }}

with dated as (
    select
        forecasts.*,
        periods.period,
        cast(forecasts.is_recession as integer) as outcome,
        forecasts.probability > 0.5 as is_alarm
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
),

scores as (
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
        count(*) filter (where is_alarm and not is_recession) as n_false_alarm_months,
        bool_and(is_real_time) as is_real_time,
        min(origin_month) as first_origin_month,
        avg(outcome) as base_rate,
        max(probability) filter (where is_recession) as peak_recession_probability
    from ranked
    group by study, model, period
),

-- A month in recession belongs to the last peak before it.
recessions as (
    select
        dated.study,
        dated.model,
        dated.period,
        peaks.recession_month,
        bool_or(dated.is_alarm) as was_called
    from dated
    asof left join {{ ref('recessions') }} as peaks on dated.target_month > peaks.recession_month
    where dated.is_recession
    group by all
),

-- Alarms up to a year apart are one episode.
alarms as (
    select
        *,
        coalesce(datediff('month', lag(origin_month) over in_time, origin_month) > 12, true) as starts_episode
    from dated
    where is_alarm
    window in_time as (partition by study, model, period order by origin_month)
),

numbered as (
    select
        *,
        count(*) filter (where starts_episode) over (partition by study, model, period order by origin_month) as episode
    from alarms
),

episodes as (
    select
        study,
        model,
        period,
        episode,
        bool_or(is_recession) as came_true
    from numbered
    group by all
)

{% set span = 'study, model, period' %}
select
    scores.*,
    (
        select count(*) from recessions
        where {{ same('recessions', 'scores', span) }}
    ) as n_recessions,
    (
        select count(*) from recessions
        where {{ same('recessions', 'scores', span) }} and not recessions.was_called
    ) as n_missed_recessions,
    (
        select count(*) from episodes
        where {{ same('episodes', 'scores', span) }} and not episodes.came_true
    ) as n_false_alarms
from scores
