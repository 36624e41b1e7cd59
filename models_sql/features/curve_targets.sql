select
    origins.source,
    origins.month,
    horizons.horizon_months,
    origins.series as target,
    outcomes.value_pct - origins.value_pct as change_pct
from {{ ref('curve_series') }} as origins
cross join {{ ref('horizons') }} as horizons
inner join {{ ref('curve_series') }} as outcomes
    on
        {{ same('origins', 'outcomes', 'source, series') }}
        and outcomes.month = {{ add_months('origins.month', 'horizons.horizon_months') }}
