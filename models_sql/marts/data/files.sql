select
    files.file_id,
    files.file_name,
    files.source,
    files.first_date,
    files.last_date,
    editions.vintage_month,
    runs.started_at as loaded_at,
    files.withdrawn_run_id is not null as is_withdrawn,
    files.sha256,
    files.held_by_file_id
from {{ source('ops', 'files') }} as files
inner join {{ source('ops', 'runs') }} as runs on files.run_id = runs.run_id
left join {{ source('raw', 'macro_editions') }} as editions on files.file_id = editions.file_id
