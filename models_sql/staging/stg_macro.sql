select
    listed.vintage_month,
    listed.series,
    ranges.month,
    ranges.value,
    listed.code,
    listed.published_name,
    listed.edition
from {{ ref('stg_macro_series') }} as listed
inner join {{ source('raw', 'macro_values') }} as ranges
    on
        listed.published_name = ranges.series
        and listed.edition >= ranges.valid_from
        and listed.edition < ranges.valid_to
