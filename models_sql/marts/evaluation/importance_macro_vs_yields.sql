select
    study,
    source,
    model,
    horizon_months,
    response,
    sum(case when series_group = 'yields' then 0 else share_pct end) as macro_share_pct,
    sum(case when series_group = 'yields' then share_pct else 0 end) as yields_share_pct
from {{ ref('importance_by_series') }}
group by study, source, model, horizon_months, response
