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
),

lagging as (
    select
        source,
        count(*) as n_series
    from {{ ref('series_freshness') }}
    where is_lagging
    group by source
),

held as (
    select
        source,
        count(*) as n_months
    from {{ ref('held_months') }}
    group by source
)

select
    sources.source,
    sources.n_files,
    sources.last_date,
    coalesce(curves.month, sources.vintage_month) as newest_month,
    sources.loaded_at,
    warehouse.is_simulated,
    coalesce(lagging.n_series, 0) as n_lagging_series,
    coalesce(held.n_months, 0) as n_held_months
from sources
cross join {{ source('ops', 'warehouse') }} as warehouse
left join curves on sources.source = curves.source
left join lagging on sources.source = lagging.source
left join held on sources.source = held.source
