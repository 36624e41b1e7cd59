{{ config(materialized='table') }}

with units as (
    select * from {{ ref('int_unit_trades') }}
),

momentum as (
    select
        source,
        target,
        origin_month,
        case when count(total_pct) over last_year = 12 then sum(total_pct - cash_pct) over last_year end as signal
    from units
    where horizon_months = 1 and trade_type = 'duration'
    window last_year as (
        partition by source, target order by origin_month
        range between interval 12 month preceding and interval 1 month preceding
    )
),

views as (
    select
        forecasts.study,
        forecasts.model,
        forecasts.is_scored,
        forecasts.forecast_pct - forecasts.origin_pct as change_pct,
        units.*,
        momentum.signal as momentum
    from {{ ref('forecasts') }} as forecasts
    inner join units on {{ same('forecasts', 'units', 'source, origin_month, horizon_months, target') }}
    left join momentum on {{ same('forecasts', 'momentum', 'source, origin_month, target') }}
),

-- The random walk has no view, so its origins carry the benchmarks instead.
signals as (
    select
        *,
        model as strategy,
        if(trade_type = 'duration', -change_pct, change_pct) as signal
    from views
    where model != 'random_walk'
    union all
    select
        views.*,
        benchmarks.strategy,
        case benchmarks.strategy
            when 'roll_down' then views.roll_down_pct when 'momentum' then views.momentum else 1
        end as signal
    from views
    cross join (values ('always_long'), ('roll_down'), ('momentum')) as benchmarks (strategy)
    where views.model = 'random_walk' and (views.trade_type = 'duration' or benchmarks.strategy = 'roll_down')
),

trailing_scale as (
    select
        *,
        case when count(signal) over two_years = 24 then stddev_samp(signal) over two_years end as scale
    from signals
    window two_years as (
        partition by study, source, strategy, horizon_months, target order by origin_month
        rows between 24 preceding and 1 preceding
    )
),

scaled as (
    select
        trailing_scale.* exclude (scale),
        case
            when studies.signal_scale = 'fixed'
                then first_value(trailing_scale.scale) over (
                    partition by
                        trailing_scale.study, trailing_scale.source, trailing_scale.strategy,
                        trailing_scale.horizon_months, trailing_scale.target
                    order by trailing_scale.origin_month
                )
            else trailing_scale.scale
        end as scale
    from trailing_scale
    inner join {{ ref('stg_studies') }} as studies on {{ same('trailing_scale', 'studies', 'study, source') }}
    where trailing_scale.is_scored and trailing_scale.scale is not null and trailing_scale.signal is not null
)

select
    study,
    source,
    strategy,
    horizon_months,
    target,
    origin_month,
    -- A signal that never varied is at its cap.
    coalesce(signal / nullif(greatest(scale, abs(signal)), 0), 0) as position
from scaled
order by study, source, strategy, horizon_months, target, origin_month
