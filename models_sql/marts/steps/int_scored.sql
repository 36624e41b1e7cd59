select
    *,
    actual_pct - forecast_pct as error
from {{ ref('forecasts') }}
where is_scored and actual_pct is not null and origin_pct is not null
