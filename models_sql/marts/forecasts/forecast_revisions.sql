select
    latest.study,
    latest.source,
    latest.model,
    latest.origin_month,
    latest.horizon_months,
    latest.target,
    previous.forecast_pct as previous_forecast_pct,
    latest.forecast_pct,
    100 * (latest.forecast_pct - previous.forecast_pct) as revision_bp,
    100 * (latest.origin_pct - previous.origin_pct) as market_move_bp,
    100 * (latest.forecast_pct - previous.forecast_pct - latest.origin_pct + previous.origin_pct) as view_change_bp
from {{ ref('forecasts') }} as latest
inner join {{ ref('forecasts') }} as previous
    on
        {{ same('latest', 'previous', 'study, source, model, horizon_months, target') }}
        and previous.origin_month = {{ add_months('latest.origin_month', -1) }}
