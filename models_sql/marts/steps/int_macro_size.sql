{{ config(materialized='table') }}

-- Without making its 26 million rows: an edition has the values that have begun by then, less those that have ended.
with changes as (
    select
        series,
        valid_from as edition,
        count(*) as n_more
    from {{ source('raw', 'macro_values') }}
    group by all
    union all
    select
        series,
        valid_to as edition,
        -count(*) as n_more
    from {{ source('raw', 'macro_values') }}
    group by all
),

totals as (
    select
        series,
        edition,
        sum(sum(n_more)) over (partition by series order by edition) as n_values
    from changes
    group by series, edition
)

select cast(coalesce(sum(totals.n_values), 0) as bigint) as n_rows
from {{ ref('stg_macro_series') }} as listed
asof join totals on listed.published_name = totals.series and listed.edition >= totals.edition
