{{ config(materialized='table') }}

with vintages as (
    select vintage_month from {{ ref('stg_vintages') }}
    order by vintage_month desc
    limit 2
),

panel as (
    select * from {{ ref('stg_macro') }}
    where vintage_month in (select vintages.vintage_month from vintages)
),

transformed as (
    {{ transform_panel('panel') }}
),

revisions as (
    select
        newer.vintage_month,
        newer.series,
        newer.month,
        older.transformed_value as previous_value,
        newer.transformed_value as revised_value,
        (newer.transformed_value - older.transformed_value)
        / nullif(stddev_samp(newer.transformed_value) over (partition by newer.series), 0) as revision_sd
    from transformed as newer
    inner join transformed as older
        on {{ same('newer', 'older', 'series, month') }} and newer.vintage_month > older.vintage_month
)

select
    revisions.vintage_month,
    revisions.series,
    members.macro_group,
    revisions.month,
    revisions.previous_value,
    revisions.revised_value,
    revisions.revision_sd
from revisions
left join {{ ref('macro_groups') }} as members on revisions.series = members.series
where revisions.revision_sd != 0 and datediff('month', revisions.month, revisions.vintage_month) <= 13
qualify row_number() over (
    partition by revisions.series order by abs(revisions.revision_sd) desc, revisions.month desc
) = 1
