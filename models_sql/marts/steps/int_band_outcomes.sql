select
    bands.*,
    realised.is_scored,
    greatest(bands.lower_pct - realised.actual_pct, realised.actual_pct - bands.upper_pct, 0) as miss_pct
from {{ ref('forecast_bands') }} as bands
inner join {{ ref('int_realised') }} as realised
    on {{ same('bands', 'realised', 'study, source, model, origin_month, horizon_months, target') }}
where bands.lower_pct is not null
