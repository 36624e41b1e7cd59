select
    fits.study,
    fits.source,
    fits.model,
    fits.origin_month,
    fits.horizon_months,
    widths.target,
    widths.half_width_50_pct,
    widths.half_width_80_pct,
    widths.half_width_95_pct,
    widths.width_below_50_pct,
    widths.width_below_80_pct,
    widths.width_below_95_pct
from {{ ref('stg_monthly_fits') }} as fits
inner join {{ source('results', 'bands') }} as widths on fits.fingerprint = widths.fingerprint
