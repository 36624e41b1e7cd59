{{ config(materialized='table') }}

{% set averaged = [
    'annual_return_pct', 'roll_down_pct', 'curve_move_pct', 'sharpe', 'hit_rate_pct',
    'excess_return_pct', 'carry_pct', 'roll_pct', 'annual_excess_sharpe', 'max_drawdown_pct', 'mean_size'
] %}

with ranked as (
    select
        *,
        rank() over (partition by study, source, horizon_months, target order by annual_return_pct desc) as by_return,
        rank() over (partition by study, source, horizon_months, target order by curve_move_pct desc) as by_curve_move
    from {{ ref('trading_performance') }}
)

select
    study,
    source,
    trade_type,
    strategy,
    {% for name in averaged %}
        avg({{ name }}) as {{ name }},
    {% endfor %}
    {% for name in ['return', 'curve_move'] %}
        rank() over (partition by study, source, trade_type order by avg(by_{{ name }})) as {{ name }}_rank,
        avg(by_{{ name }}) as mean_{{ name }}_rank,
        median(by_{{ name }}) as median_{{ name }}_rank,
        count(*) filter (where by_{{ name }} = 1) as n_first_by_{{ name }},
        count(*) filter (where by_{{ name }} <= 3) as n_top_three_by_{{ name }},
    {% endfor %}
    count(*) as n_tasks
from ranked
group by study, source, trade_type, strategy
