{% set key = 'study, source, horizon_months, target' %}

with contributions as (
    select * from {{ ref('int_contributions') }}
),

-- A contribution adds to its own origin's revision and is taken from the next one's.
changes as (
    select
        contributions.study,
        contributions.source,
        contributions.horizon_months,
        contributions.target,
        contributions.driver,
        sides.months_on,
        {{ add_months('contributions.origin_month', 'sides.months_on') }} as origin_month,
        sides.direction * contributions.contribution_bp as revision_bp
    from contributions
    cross join (values (0, 1), (1, -1)) as sides (months_on, direction)
),

explained as (
    select
        study,
        source,
        horizon_months,
        target,
        origin_month
    from changes
    group by study, source, horizon_months, target, origin_month
    having min(months_on) < max(months_on)
),

revisions as (
    select revisions.*
    from {{ ref('forecast_revisions') }} as revisions
    inner join explained on {{ same('revisions', 'explained', key ~ ', origin_month') }}
    where revisions.model = 'combined'
)

select
    study,
    source,
    origin_month,
    horizon_months,
    target,
    'market' as part,
    market_move_bp as revision_bp
from revisions
union all
select
    revisions.study,
    revisions.source,
    revisions.origin_month,
    revisions.horizon_months,
    revisions.target,
    changes.driver as part,
    sum(changes.revision_bp) as revision_bp
from revisions
inner join changes on {{ same('revisions', 'changes', key ~ ', origin_month') }}
group by all
