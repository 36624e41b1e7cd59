{{ config(materialized='table') }}

-- Seeds share their test days, so they are averaged day by day and are not counted as more evidence.
with networks as (
    select
        study,
        sampling as strategy,
        day,
        avg(outcome_pct) as outcome_pct
    from {{ ref('daily_actions') }}
    where outcome_pct is not null
    group by all
),

rules as (
    select distinct
        networks.study,
        names.strategy,
        networks.day,
        coalesce(names.direction, sign(features.ten_year_change_pct)) * features.next_change_pct as outcome_pct
    from networks
    inner join {{ ref('daily_features') }} as features on networks.day = features.day
    cross join (
        values ('always_up', 1), ('always_down', -1), ('neutral', 0), ('momentum', null)
    ) as names (strategy, direction)
),

gaps as (
    select
        networks.study,
        networks.strategy || ' less uniform' as strategy,
        networks.day,
        networks.outcome_pct - baseline.outcome_pct as outcome_pct
    from networks
    inner join networks as baseline
        on {{ same('networks', 'baseline', 'study, day') }} and baseline.strategy = 'uniform'
    where networks.strategy != 'uniform'
),

summary as (
    select
        study,
        strategy,
        count(*) as n_days,
        avg(outcome_pct) as mean_outcome_pct,
        1.96 * stddev_samp(outcome_pct) / sqrt(count(*)) as margin_pct
    from (
        select * from networks
        union all
        select * from rules
        union all
        select * from gaps
    ) as outcomes
    group by all
)

select
    study,
    strategy,
    n_days,
    mean_outcome_pct,
    mean_outcome_pct - margin_pct as lower_pct,
    mean_outcome_pct + margin_pct as upper_pct,
    abs(mean_outcome_pct) > margin_pct as differs_from_zero
from summary
