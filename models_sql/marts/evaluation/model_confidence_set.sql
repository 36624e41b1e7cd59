select
    study,
    source,
    contender as model,
    horizon_months,
    target,
    n_forecasts,
    p_value as mcs_p_value,
    p_value >= 0.10 as is_in_90_set,
    p_value >= 0.25 as is_in_75_set,
    is_stale
from {{ ref('int_confidence_sets') }}
where subject = 'curve'
