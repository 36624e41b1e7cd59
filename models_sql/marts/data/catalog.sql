{{ config(materialized='table') }}

-- The project's on-run-end hook fills n_rows.
select
    cast(mart as varchar) as mart,
    cast(subject as varchar) as subject,
    cast(description as varchar) as description,
    cast(key_columns as varchar) as key_columns,
    cast(filled_by as varchar) as filled_by,
    cast(null as bigint) as n_rows,
    cast(reading_order as integer) as reading_order
from (values {{ catalog_rows() }}) as listed (mart, subject, description, key_columns, filled_by, reading_order)
order by reading_order, subject, mart
