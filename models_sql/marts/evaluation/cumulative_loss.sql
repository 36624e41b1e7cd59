select
    study,
    source,
    model,
    horizon_months,
    target,
    origin_month,
    target_month,
    sum((actual_pct - origin_pct) ^ 2 - error ^ 2) over so_far as cumulative_gain,
    sqrt(
        sum(error ^ 2) over so_far / nullif(sum((actual_pct - origin_pct) ^ 2) over so_far, 0)
    ) as relative_rmse
from {{ ref('int_scored') }}
window so_far as (partition by study, source, model, horizon_months, target order by origin_month)
