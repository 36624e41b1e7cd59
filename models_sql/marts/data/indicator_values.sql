select
    series,
    observation_date,
    known_date,
    value,
    known_date = max(known_date) over (partition by series, observation_date) as is_latest,
    source,
    file_id
from {{ ref('stg_indicators') }}
