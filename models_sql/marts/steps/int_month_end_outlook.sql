{{ config(materialized='table') }}

{% set key = 'study, source, model, horizon_months, target' %}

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
    {{ band_columns('newest', 'bands') }},
    forwards.forward_pct,
    100 * (newest.forecast_pct - forwards.forward_pct) as gap_to_forward_bp,
    par.par_equivalent_pct,
    revisions.revision_bp,
    revisions.market_move_bp,
    accuracy.n_forecasts,
    accuracy.rmse_pct,
    accuracy.random_walk_rmse_pct,
    accuracy.relative_rmse,
    accuracy.dm_p_value,
    newest.macro_vintage_month,
    newest.is_real_time,
    newest.is_stale,
    targets.sort_order,
    accuracy.forward_rmse_pct,
    accuracy.relative_rmse_to_forward
from {{ ref('int_newest_forecasts') }} as newest
left join {{ ref('stg_bands') }} as bands on {{ same('newest', 'bands', key ~ ', origin_month') }}
inner join {{ ref('study_targets') }} as targets on {{ same('newest', 'targets', 'study, source, target') }}
left join {{ ref('curve_forwards') }} as forwards
    on {{ same('newest', 'forwards', 'source, horizon_months, target') }} and newest.origin_month = forwards.month
left join {{ ref('int_par_equivalents') }} as par on {{ same('newest', 'par', key) }}
left join {{ ref('forecast_revisions') }} as revisions on {{ same('newest', 'revisions', key ~ ', origin_month') }}
left join {{ ref('accuracy') }} as accuracy on {{ same('newest', 'accuracy', key) }}
