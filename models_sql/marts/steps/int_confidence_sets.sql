select
    fits.study,
    fits.source,
    fits.model as subject,
    fits.horizon_months,
    sets.target,
    sets.contender,
    sets.n_forecasts,
    sets.p_value,
    fits.is_stale
from {{ ref('stg_monthly_fits') }} as fits
inner join {{ source('results', 'confidence_sets') }} as sets on fits.fingerprint = sets.fingerprint
qualify fits.origin_month = max(fits.origin_month) over (
    partition by fits.study, fits.source, fits.model, fits.horizon_months
)
