{{ config(materialized='table') }}

-- The paper's rule: a signal over its own standard deviation. The benchmarks follow it in every study.
with units as (
    select * from {{ ref('int_unit_trades') }}
),

momentum as (
    select
        source,
        follows_paper,
        target,
        origin_month,
        case when count(total_pct) over last_year = 12 then sum(total_pct - cash_pct) over last_year end as signal
    from units
    where horizon_months = 1 and trade_type = 'duration'
    window last_year as (
        partition by source, follows_paper, target order by origin_month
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
    inner join {{ ref('int_traded_cells') }} as cells
        on {{ same('forecasts', 'cells', 'study, source, horizon_months, target') }}
    inner join units
        on
            {{ same('cells', 'units', 'source, follows_paper, horizon_months, target') }}
            and forecasts.origin_month = units.origin_month
    left join momentum on {{ same('units', 'momentum', 'source, follows_paper, origin_month, target') }}
    where cells.follows_paper or forecasts.model = 'random_walk'
),

-- The random walk has no view, so its origins carry the benchmarks instead.
signals as (
    select
        *,
        model as strategy,
        case when trade_type = 'duration' then -change_pct else change_pct end as signal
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
        * exclude (scale),
        case when follows_paper then first_value(scale) over task else scale end as scale
    from trailing_scale
    where is_scored and scale is not null and signal is not null
    window task as (partition by study, source, strategy, horizon_months, target order by origin_month)
)

select
    study,
    source,
    follows_paper,
    strategy,
    horizon_months,
    target,
    origin_month,
    -- A signal that never varied is at its cap.
    coalesce(signal / nullif(greatest(scale, abs(signal)), 0), 0) as position
from scaled
