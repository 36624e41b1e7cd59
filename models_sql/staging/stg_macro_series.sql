{{ config(materialized='table') }}

select
    vintages.vintage_month,
    vintages.edition,
    {{ current_name('codes.series') }} as series,
    codes.series as published_name,
    codes.code
from {{ source('raw', 'macro_codes') }} as codes
inner join {{ ref('stg_vintages') }} as vintages on codes.edition = vintages.edition
-- Should a vintage hold both names of a series, the current one wins.
qualify
    row_number() over (
        partition by vintages.vintage_month, {{ current_name('codes.series') }}
        order by codes.series != {{ current_name('codes.series') }}
    ) = 1
order by vintages.vintage_month
