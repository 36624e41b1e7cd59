with revisions as (
    select * from {{ ref('forecast_revisions') }}
    where model = 'combined'
),

-- A contribution adds to its own origin's revision and is taken from the next one's.
contributions as (
    select
        weights.study,
        weights.source,
        weights.horizon_months,
        weights.target,
        weights.member,
        {{ add_months('weights.origin_month', 'sides.months_on') }} as origin_month,
        sides.direction * weights.contribution_bp as revision_bp
    from {{ ref('combination_weights') }} as weights
    cross join (values (0, 1), (1, -1)) as sides (months_on, direction)
    where weights.member != 'random_walk'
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
    contributions.member as part,
    sum(contributions.revision_bp) as revision_bp
from revisions
inner join contributions
    on {{ same('revisions', 'contributions', 'study, source, origin_month, horizon_months, target') }}
group by all
