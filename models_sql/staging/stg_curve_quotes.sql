select
    files.source,
    quotes.kind,
    quotes.quote_date,
    quotes.maturity_months,
    quotes.yield_pct,
    files.file_id,
    files.release_rank
from {{ source('raw', 'curve_quotes') }} as quotes
inner join {{ ref('stg_files') }} as files on quotes.file_id = files.file_id
-- The Treasury's extra bill tenors are left out, so its curve is the same from either publisher.
where files.source != 'treasury' or quotes.maturity_months in (1, 3, 6, 12, 24, 36, 60, 84, 120, 240, 360)
