select
    study,
    source,
    model,
    horizon_months,
    response,
    series_group,
    sum(share_pct) as share_pct
from {{ ref('importance_by_series') }}
group by study, source, model, horizon_months, response, series_group
