{{ config(tags='steady') }}

select
    gdp.vintage_month,
    gdp.quarter,
    arg_max(gdp.value, files.release_rank) as value,
    arg_max(gdp.file_id, files.release_rank) as file_id
from {{ source('raw', 'gdp_vintages') }} as gdp
inner join {{ ref('stg_files') }} as files on gdp.file_id = files.file_id
group by gdp.vintage_month, gdp.quarter
