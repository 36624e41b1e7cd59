select
    fits.study,
    fits.source,
    fits.origin_month,
    fits.horizon_months,
    weights.target,
    weights.member,
    weights.weight,
    100 * weights.contribution_pct as contribution_bp
from {{ ref('stg_monthly_fits') }} as fits
inner join {{ source('results', 'weights') }} as weights on fits.fingerprint = weights.fingerprint
inner join {{ ref('study_targets') }} as targets
    on {{ same('fits', 'targets', 'study, source') }} and weights.target = targets.target
