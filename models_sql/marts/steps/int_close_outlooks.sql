{{ config(materialized='table') }}

with forecasts as (
    select
        figures.*,
        closes.study,
        closes.source,
        closes.macro_vintage_month,
        closes.is_real_time,
        closes.is_stale,
        closes.is_latest,
        closes.is_last_month_end,
        closes.previous_fingerprint,
        {{ add_months('closes.whole_month', 'figures.horizon_months') }} as target_month
    from {{ ref('stg_closes') }} as closes
    inner join {{ source('latest', 'close_forecasts') }} as figures on closes.fingerprint = figures.fingerprint
)

select
    made.study,
    made.source,
    made.basis,
    made.target,
    made.target_month,
    made.as_of_date,
    made.is_month_end,
    made.horizon_months,
    made.latest_pct,
    made.forecast_pct,
    made.forward_pct,
    {% for level in (50, 80, 95) %}
        made.lower_{{ level }}_pct,
        made.upper_{{ level }}_pct,
    {% endfor %}
    100 * (made.forecast_pct - made.latest_pct) as change_bp,
    100 * (made.forecast_pct - made.forward_pct) as gap_to_forward_bp,
    {% for driver in ('risk_premium', 'momentum', 'economy', 'lower_bound') %}
        100 * made.{{ driver }}_pct as {{ driver }}_bp,
    {% endfor %}
    earlier.as_of_date as month_end_date,
    earlier.forecast_pct as month_end_forecast_pct,
    100 * (made.forecast_pct - earlier.forecast_pct) as revision_bp,
    100 * (made.latest_pct - earlier.latest_pct) as market_move_bp,
    100 * (made.momentum_pct - earlier.momentum_pct) as momentum_revision_bp,
    100 * (made.economy_pct - earlier.economy_pct) as economy_revision_bp,
    100 * (
        (made.forward_pct - made.latest_pct + made.risk_premium_pct + made.lower_bound_pct)
        - (earlier.forward_pct - earlier.latest_pct + earlier.risk_premium_pct + earlier.lower_bound_pct)
    ) as pricing_revision_bp,
    accuracy.n_forecasts,
    accuracy.first_origin_month,
    accuracy.relative_rmse,
    accuracy.dm_p_value,
    accuracy.relative_rmse_to_forward,
    accuracy.forward_p_value,
    accuracy.coverage_80,
    made.macro_vintage_month,
    made.is_real_time,
    made.is_stale,
    warehouse.is_simulated,
    targets.sort_order,
    made.is_latest,
    made.is_last_month_end
from forecasts as made
cross join {{ source('ops', 'warehouse') }} as warehouse
inner join {{ ref('study_targets') }} as targets on {{ same('made', 'targets', 'study, source, target') }}
left join forecasts as earlier
    on
        {{ same('made', 'earlier', 'study, source, basis, target, target_month') }}
        and made.previous_fingerprint = earlier.fingerprint
left join {{ ref('outlook_accuracy') }} as accuracy
    on
        {{ same('made', 'accuracy', 'study, source, basis, target, horizon_months') }}
        and accuracy.made_at = {{ made_at('made') }}
where made.is_latest or made.is_last_month_end
order by made.study, made.source, made.as_of_date, made.basis, targets.sort_order, made.target_month
