with ends as (
    select
        forecasts.*,
        {{ band_columns('forecasts', 'bands') }}
    from {{ ref('stg_forecasts') }} as forecasts
    left join {{ ref('stg_bands') }} as bands
        on {{ same('forecasts', 'bands', 'study, source, model, origin_month, horizon_months, target') }}
)

select
    ends.study,
    ends.source,
    ends.model,
    ends.origin_month,
    ends.horizon_months,
    ends.target,
    levels.coverage,
    {{ band_at_coverage('ends', 'levels.coverage') }}
from ends
cross join {{ coverages() }} as levels (coverage)
