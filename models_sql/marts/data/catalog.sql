with listed (mart, subject, description, key_columns, filled_by, reading_order) as (
    values {{ catalog_rows() }}
)

select
    cast(listed.mart as varchar) as mart,
    cast(listed.subject as varchar) as subject,
    cast(listed.description as varchar) as description,
    cast(listed.key_columns as varchar) as key_columns,
    cast(listed.filled_by as varchar) as filled_by,
    sizes.n_rows,
    cast(listed.reading_order as integer) as reading_order
from listed
left join {{ source('catalog', 'mart_sizes') }} as sizes on listed.mart = sizes.mart
order by listed.reading_order, listed.subject, listed.mart
