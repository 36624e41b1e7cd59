with outputs as (
    {{ placed(ref('stg_monthly_fits'), source('results', 'recession_probabilities')) }}
)

select
    outputs.study,
    outputs.model,
    outputs.origin_month,
    {{ add_months('outputs.origin_month', 12) }} as target_month,
    outputs.probability,
    outputs.base_rate,
    months.bill_spread_pct as spread_pct,
    months.recession_in_a_year = 1 as is_recession,
    -- Recessions are rare, so the record starts in 1987 whatever the study scores its other forecasts from.
    year(outputs.origin_month) >= 1987 as is_scored,
    outputs.is_real_time,
    outputs.is_stale
from outputs
left join {{ ref('cycle_months') }} as months on outputs.origin_month = months.month
