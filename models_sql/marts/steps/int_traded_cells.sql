{{ config(materialized='table') }}

{% set between_benchmarks = ('3m', '6m', '1y', '18m', '3y', '5y', '20y') %}

-- Every curve study runs the random walk, on all its horizons and targets.
with cells as (
    select distinct
        study,
        source,
        horizon_months,
        target
    from {{ ref('forecasts') }}
    where model = 'random_walk'
),

-- A study of the whole curve trades the 2, 10 and 30-year points, and not the yields between them.
whole_curves as (
    select
        study,
        source
    from cells
    group by study, source
    having count(distinct target) filter (where target in {{ between_benchmarks }}) = {{ between_benchmarks | length }}
),

shortest_legs as (
    select
        series as target,
        min(maturity_months) as maturity_months
    from {{ ref('series_legs') }}
    group by series
)

select
    cells.*,
    coalesce(studies.signal_scale = 'fixed', false) as follows_paper
from cells
inner join {{ ref('stg_studies') }} as studies on {{ same('cells', 'studies', 'study, source') }}
inner join shortest_legs on cells.target = shortest_legs.target
left join whole_curves on {{ same('cells', 'whole_curves', 'study, source') }}
where
    (whole_curves.study is null or cells.target not in {{ between_benchmarks }})
    and (
        cells.horizon_months in (1, 3, 6, 12)
        or json_contains(json_extract(studies.definition, '$.horizons'), to_json(cells.horizon_months))
    )
    -- The paper buys the target's own maturities, which must last until the exit.
    and (not follows_paper or shortest_legs.maturity_months >= cells.horizon_months)
