with newest as (
    select * from {{ ref('macro_forecasts') }}
    where is_real_time
    qualify origin_month = max(origin_month) over (partition by study)
)

select
    newest.study,
    newest.model,
    newest.feature_set,
    newest.target,
    newest.target_type,
    newest.horizon_months,
    newest.macro_vintage_month,
    newest.data_month,
    newest.target_month,
    case newest.target
        when 'UNRATE' then newest.horizon_months * newest.forecast else 100 * (exp(12 * newest.forecast) - 1)
    end as forecast_pct,
    case newest.target when 'UNRATE' then 'change in points' else 'growth at an annual rate' end as measure,
    case newest.target when 'UNRATE' then newest.horizon_months else 1200 end * accuracy.rmse as rmse_pct,
    accuracy.relative_rmse,
    newest.is_stale
from newest
left join {{ ref('macro_accuracy') }} as accuracy
    on {{ same('newest', 'accuracy', 'study, is_real_time, model, feature_set, target, target_type, horizon_months') }}
