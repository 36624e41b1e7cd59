select
    fits.study,
    fits.is_real_time,
    fits.model,
    split_part(fits.variant, '/', 1) as feature_set,
    split_part(fits.variant, '/', 2) as target,
    split_part(fits.variant, '/', 3) = 'step' as is_path_step,
    fits.horizon_months,
    fits.origin_month,
    choices.setting,
    choices.path_length
from {{ source('results', 'fits') }} as fits
inner join {{ source('results', 'macro_tuning') }} as choices on fits.fingerprint = choices.fingerprint
