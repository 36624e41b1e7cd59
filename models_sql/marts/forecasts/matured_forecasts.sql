select
    issued.study,
    issued.source,
    issued.model,
    issued.horizon_months,
    issued.target,
    issued.origin_month,
    issued.target_month,
    issued.forecast_pct,
    issued.actual_pct,
    100 * (issued.actual_pct - issued.forecast_pct) as error_bp,
    100 * (issued.actual_pct - issued.origin_pct) as random_walk_error_bp,
    issued.actual_pct between issued.lower_80_pct and issued.upper_80_pct as is_inside_80_band,
    issued.is_backfill,
    issued.is_from_withdrawn_file,
    issued.is_from_corrected_quote
from {{ ref('forecasts_as_issued') }} as issued
inner join {{ ref('int_newest_origins') }} as newest
    on {{ same('issued', 'newest', 'study, source') }} and issued.target_month = newest.origin_month
where issued.actual_pct is not null
