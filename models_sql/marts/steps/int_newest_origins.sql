{{ config(materialized='table') }}

select
    study,
    source,
    max(origin_month) as origin_month
from {{ source('results', 'fits') }}
where step = 'forecast'
group by study, source
