{{ config(materialized='table') }}

select
    study,
    source,
    max(origin_month) as origin_month
from {{ ref('stg_monthly_fits') }}
where step = 'forecast'
group by study, source
