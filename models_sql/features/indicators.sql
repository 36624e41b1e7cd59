select
    series,
    observation_date,
    known_date,
    value,
    file_id
from {{ ref('stg_indicators') }}
