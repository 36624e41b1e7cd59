{{ config(tags='steady') }}

select
    observations.series,
    observations.observation_date,
    arg_max(observations.value, files.release_rank) as value,
    arg_max(observations.file_id, files.release_rank) as file_id
from {{ source('raw', 'series') }} as observations
inner join {{ ref('stg_files') }} as files on observations.file_id = files.file_id
group by observations.series, observations.observation_date
