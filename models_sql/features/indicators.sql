select
    releases.series,
    releases.observation_date,
    releases.known_date,
    releases.value,
    releases.file_id
from {{ source('raw', 'indicators') }} as releases
inner join {{ ref('stg_files') }} as files on releases.file_id = files.file_id
qualify row_number() over (
    partition by releases.series, releases.observation_date, releases.known_date order by files.release_rank desc
) = 1
