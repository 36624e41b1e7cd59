select
    fits.source,
    fits.model as curve_model,
    fits.origin_month as month,
    curves.beta0,
    curves.beta1,
    curves.beta2,
    curves.beta3,
    curves.lambda1,
    curves.lambda2,
    curves.rmse_pct,
    fits.is_real_time,
    fits.is_stale
from {{ ref('stg_monthly_fits') }} as fits
inner join {{ source('results', 'curve_fits') }} as curves on fits.fingerprint = curves.fingerprint
-- Studies share their fits; one that was refreshed more recently may hold a newer one.
qualify row_number() over (
    partition by fits.source, fits.model, fits.origin_month order by fits.is_stale asc, fits.run_id desc
) = 1
