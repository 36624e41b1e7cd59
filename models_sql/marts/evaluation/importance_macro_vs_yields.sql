select
    study,
    source,
    model,
    horizon_months,
    response,
    sum(if(series_group = 'yields', 0, share_pct)) as macro_share_pct,
    sum(if(series_group = 'yields', share_pct, 0)) as yields_share_pct
from {{ ref('importance_by_series') }}
group by study, source, model, horizon_months, response
