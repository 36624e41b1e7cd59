select
    study,
    is_real_time,
    target,
    horizon_months,
    concat_ws('/', model, feature_set, target_type) as model,
    origin_month,
    actual - forecast as error
from {{ ref('macro_forecasts') }}
where is_scored and actual is not null
