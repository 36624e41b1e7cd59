{# A portfolio is its newest file in use, so withdrawing that file brings back the one before. #}
select holdings.*
from {{ source('holdings', 'holdings') }} as holdings
inner join {{ source('ops', 'files') }} as files on holdings.file_id = files.file_id
where files.withdrawn_run_id is null
qualify holdings.file_id = max(holdings.file_id) over (partition by holdings.portfolio)
