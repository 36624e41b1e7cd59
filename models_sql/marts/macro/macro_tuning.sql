select
    fits.study,
    fits.is_real_time,
    fits.model,
    fits.feature_set,
    fits.target,
    fits.target_type = 'step' as is_path_step,
    fits.horizon_months,
    fits.origin_month,
    choices.setting,
    choices.path_length
from {{ ref('stg_monthly_fits') }} as fits
inner join {{ source('results', 'macro_tuning') }} as choices on fits.fingerprint = choices.fingerprint
