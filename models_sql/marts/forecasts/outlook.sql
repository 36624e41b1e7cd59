{{ config(materialized='table') }}

{% set key = 'study, source, model, horizon_months, target' %}

with latest_curves as (
    select * from {{ ref('zero_curves') }}
    qualify quote_date = max(quote_date) over (partition by source)
),

latest_closes as (
    select
        curves.source,
        legs.series as target,
        cast(curves.quote_date as date) as quote_date,
        {{ sum_of_legs('curves.yield_pct') }} as value_pct
    from latest_curves as curves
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
    100 * (newest.forecast_pct - newest.origin_pct) as change_bp,
    {{ band_columns('bands') }},
    forwards.forward_pct,
    100 * (newest.forecast_pct - forwards.forward_pct) as gap_to_forward_bp,
    par.par_equivalent_pct,
    revisions.revision_bp,
    revisions.market_move_bp,
    latest_closes.quote_date as latest_close_date,
    latest_closes.value_pct as latest_close_pct,
    accuracy.n_forecasts,
    accuracy.rmse_pct,
    accuracy.random_walk_rmse_pct,
    accuracy.relative_rmse,
    accuracy.dm_p_value,
    newest.macro_vintage_month,
    newest.is_real_time,
    newest.is_stale,
    warehouse.is_simulated,
    targets.sort_order,
    accuracy.forward_rmse_pct,
    accuracy.relative_rmse_to_forward
from {{ ref('int_newest_forecasts') }} as newest
cross join {{ source('ops', 'warehouse') }} as warehouse
inner join {{ ref('stg_forecasts') }} as bands on {{ same('newest', 'bands', key ~ ', origin_month') }}
inner join {{ ref('study_targets') }} as targets on {{ same('newest', 'targets', 'study, source, target') }}
left join {{ ref('curve_forwards') }} as forwards
    on {{ same('newest', 'forwards', 'source, horizon_months, target') }} and newest.origin_month = forwards.month
left join {{ ref('int_par_equivalents') }} as par on {{ same('newest', 'par', key) }}
left join {{ ref('forecast_revisions') }} as revisions on {{ same('newest', 'revisions', key ~ ', origin_month') }}
left join latest_closes on {{ same('newest', 'latest_closes', 'source, target') }}
left join {{ ref('accuracy') }} as accuracy on {{ same('newest', 'accuracy', key) }}
order by newest.study, newest.source, newest.model, newest.horizon_months, targets.sort_order
