{{ config(materialized='table') }}

select forecasts.*
from {{ ref('forecasts') }} as forecasts
inner join {{ ref('int_newest_origins') }} as newest
    on {{ same('forecasts', 'newest', 'study, source, origin_month') }}
