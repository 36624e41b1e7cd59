select
    file_id,
    source,
    first_date,
    run_id,
    withdrawn_run_id
from {{ source('ops', 'files') }}
where withdrawn_run_id is not null
