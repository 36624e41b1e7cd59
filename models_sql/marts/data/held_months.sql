select
    source,
    month,
    quote_date,
    reason
from {{ ref('month_closes') }}
where is_held
