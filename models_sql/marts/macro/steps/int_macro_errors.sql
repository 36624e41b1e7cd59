select
    study,
    is_real_time,
    target,
    horizon_months,
    model,
    feature_set,
    target_type,
    concat_ws('/', model, feature_set, target_type) as contender,  -- one name, for the tests between cells
    origin_month,
    actual - forecast as error
from {{ ref('macro_forecasts') }}
where is_scored and actual is not null
