select
    *,
    actual_pct - forecast_pct as error
from {{ ref('int_realised') }}
where is_scored
