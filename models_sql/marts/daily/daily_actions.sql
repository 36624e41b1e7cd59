with outputs as (
    {{ placed(ref('stg_monthly_fits'), source('results', 'daily_actions'), newest=true) }}
),

days as (
    select
        *,
        day = max(day) over (partition by study, model, seed) as is_next_call
    from outputs
)

select
    days.study,
    days.model as sampling,
    days.seed,
    days.day,
    case days.direction when 1 then 'up' when -1 then 'down' else 'neutral' end as action,
    case when not days.is_next_call then features.next_change_pct end as next_change_pct,
    case when not days.is_next_call then days.direction * features.next_change_pct end as outcome_pct,
    days.is_next_call,
    days.is_stale
from days
left join {{ ref('daily_features') }} as features on days.day = features.day
