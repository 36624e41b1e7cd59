{{ config(materialized='table') }}

select
    editions.vintage_month,
    editions.edition,
    editions.file_id,
    editions.content
from {{ source('raw', 'macro_editions') }} as editions
inner join {{ ref('stg_files') }} as files on editions.file_id = files.file_id
qualify
    row_number() over (
        partition by editions.vintage_month
        order by editions.replacement desc, editions.is_correction desc, editions.n_values desc, editions.content asc
    ) = 1
order by editions.vintage_month
