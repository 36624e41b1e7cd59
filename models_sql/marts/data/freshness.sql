{{ config(materialized='table') }}

with sources as (
    select
        source,
        count(*) as n_files,
        max(last_date) as last_date,
        max(vintage_month) as vintage_month,
        max(loaded_at) as loaded_at
    from {{ ref('files') }}
    where not is_withdrawn
    group by source
),

curves as (
    select
        source,
        max(month) as month
    from {{ ref('curve_ends') }}
    group by source
)

select
    sources.source,
    sources.n_files,
    sources.last_date,
    coalesce(curves.month, sources.vintage_month) as newest_month,
    sources.loaded_at,
    warehouse.is_simulated
from sources
cross join {{ source('ops', 'warehouse') }} as warehouse
left join curves on sources.source = curves.source
