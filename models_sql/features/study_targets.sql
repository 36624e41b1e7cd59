{{ config(materialized='table') }}

with listed as (
    select
        study,
        source,
        cast(json_extract(definition, '$.targets') as varchar[]) as targets
    from {{ ref('stg_studies') }}
    where kind in ('curve', 'bonds')
),

defaults as (
    select list(target) as targets from {{ ref('targets') }}
    where is_default
),

chosen as (
    select
        listed.study,
        listed.source,
        unnest(coalesce(listed.targets, defaults.targets)) as target
    from listed
    cross join defaults
)

select distinct
    chosen.study,
    chosen.source,
    chosen.target,
    legs.sort_order
from chosen
inner join {{ ref('series_legs') }} as legs on chosen.target = legs.series
