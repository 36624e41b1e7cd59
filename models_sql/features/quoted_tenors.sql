select
    quotes.source,
    quotes.maturity_months,
    max(files.last_date) as covered_date
from {{ ref('stg_curve_quotes') }} as quotes
inner join {{ source('ops', 'files') }} as files on quotes.file_id = files.file_id
group by quotes.source, quotes.maturity_months
