{{ config(materialized='table') }}

{% set key = 'study, source, horizon_months, target' %}

with forecasts as (
    select * from {{ ref('outlook') }}
    where model = 'combined'
),

recent as (
    select
        contributions.*,
        contributions.origin_month = newest.origin_month as is_newest
    from {{ ref('int_contributions') }} as contributions
    inner join {{ ref('int_newest_origins') }} as newest
        on
            {{ same('contributions', 'newest', 'study, source') }}
            and contributions.origin_month >= {{ add_months('newest.origin_month', -1) }}
),

parts as (
    select
        forecasts.study,
        forecasts.source,
        forecasts.target,
        forecasts.horizon_months,
        forecasts.origin_month,
        recent.driver,
        coalesce(max(recent.contribution_bp) filter (where recent.is_newest), 0) as contribution_bp,
        case
            when forecasts.revision_bp is not null
                then sum(case when recent.is_newest then 1 else -1 end * recent.contribution_bp)
        end as revision_bp
    from forecasts
    inner join recent on {{ same('forecasts', 'recent', key) }}
    group by
        forecasts.study, forecasts.source, forecasts.target, forecasts.horizon_months, forecasts.origin_month,
        forecasts.revision_bp, recent.driver
    union all
    -- The yield's own move is no part of the change that is forecast, but it carries the forecast with it.
    select
        study,
        source,
        target,
        horizon_months,
        origin_month,
        'market' as driver,
        0 as contribution_bp,
        market_move_bp as revision_bp
    from forecasts
    where revision_bp is not null
)

select
    study,
    source,
    target,
    horizon_months,
    driver,
    case
        when
            driver in ('payrolls', 'industrial_production', 'unemployment', 'jobless_claims', 'building_permits')
            then 'economy'
        else driver
    end as driver_group,
    origin_month,
    contribution_bp,
    revision_bp
from parts
order by study, source, target, horizon_months, driver
