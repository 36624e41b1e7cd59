select
    file_id,
    source,
    row_number() over (order by coalesce(overrules_to_date, last_date), file_id) as release_rank
from {{ source('ops', 'files') }}
where withdrawn_run_id is null
