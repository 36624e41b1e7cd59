{{ config(materialized='table') }}

{% set annualised = {
    'return_pct': 'annual_return_pct', 'roll_down_pct': 'roll_down_pct', 'curve_move_pct': 'curve_move_pct',
    'cost_pct': 'cost_pct', 'excess_return_pct': 'excess_return_pct', 'carry_pct': 'carry_pct', 'roll_pct': 'roll_pct'
} %}

with drawdowns as (
    select
        study,
        source,
        strategy,
        horizon_months,
        target,
        max(drawdown_pct) as max_drawdown_pct
    from {{ ref('trading_cumulative') }}
    group by study, source, strategy, horizon_months, target
)

select
    trades.study,
    trades.source,
    trades.strategy,
    trades.horizon_months,
    trades.target,
    trades.trade_type,
    count(*) as n_trades,
    {% for part, name in annualised.items() %}
        100 * (power(greatest(1 + avg(trades.{{ part }}) / 100, 0), 12 / trades.horizon_months) - 1) as {{ name }},
    {% endfor %}
    avg(trades.return_pct) / nullif(stddev_samp(trades.return_pct), 0) as sharpe,
    sqrt(12 / trades.horizon_months) * avg(trades.excess_return_pct)
    / nullif(stddev_samp(trades.excess_return_pct), 0) as annual_excess_sharpe,
    100 * avg(cast(trades.return_pct > 0 as integer)) filter (where trades.position != 0) as hit_rate_pct,
    drawdowns.max_drawdown_pct,
    avg(abs(trades.position)) as mean_size
from {{ ref('trades') }} as trades
inner join drawdowns on {{ same('trades', 'drawdowns', 'study, source, strategy, horizon_months, target') }}
where trades.return_pct is not null
group by
    trades.study, trades.source, trades.strategy, trades.horizon_months, trades.target, trades.trade_type,
    drawdowns.max_drawdown_pct
