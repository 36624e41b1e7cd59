{{ config(materialized='table') }}

with latest_closes as (
    select
        curves.source,
        legs.series as target,
        cast(curves.quote_date as date) as quote_date,
        {{ sum_of_legs('curves.yield_pct') }} as value_pct
    from {{ ref('newest_curves') }} as curves
    inner join {{ ref('series_legs') }} as legs on curves.maturity_months = legs.maturity_months
    group by curves.source, curves.quote_date, legs.series, legs.n_legs
    having count(*) = legs.n_legs
)

select
    newest.study,
    newest.source,
    newest.model,
    newest.horizon_months,
    newest.target,
    newest.origin_month,
    newest.target_month,
    newest.origin_pct,
    newest.forecast_pct,
    newest.change_bp,
    newest.lower_50_pct,
    newest.upper_50_pct,
    newest.lower_80_pct,
    newest.upper_80_pct,
    newest.lower_95_pct,
    newest.upper_95_pct,
    newest.forward_pct,
    newest.gap_to_forward_bp,
    newest.par_equivalent_pct,
    newest.revision_bp,
    newest.market_move_bp,
    latest_closes.quote_date as latest_close_date,
    latest_closes.value_pct as latest_close_pct,
    newest.n_forecasts,
    newest.rmse_pct,
    newest.random_walk_rmse_pct,
    newest.relative_rmse,
    newest.dm_p_value,
    newest.macro_vintage_month,
    newest.is_real_time,
    newest.is_stale,
    warehouse.is_simulated,
    newest.sort_order,
    newest.forward_rmse_pct,
    newest.relative_rmse_to_forward
from {{ ref('int_month_end_outlook') }} as newest
cross join {{ source('ops', 'warehouse') }} as warehouse
left join latest_closes on {{ same('newest', 'latest_closes', 'source, target') }}
order by newest.study, newest.source, newest.model, newest.horizon_months, newest.sort_order
