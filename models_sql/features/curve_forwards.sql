{{ config(materialized='table') }}

-- A month's prices as a list from maturity zero, since looking them up is much quicker than joining to them.
with curves as (
    select
        source,
        month,
        list(log_price order by maturity_months) as log_prices
    from {{ ref('log_prices') }}
    group by source, month
    having count(*) = max(maturity_months) + 1
),

cells as materialized (
    select
        legs.series as target,
        horizons.horizon_months,
        list(legs.weight order by legs.leg_number) as weights,
        list(legs.maturity_months order by legs.leg_number) as maturities
    from {{ ref('series_legs') }} as legs
    cross join {{ ref('horizons') }} as horizons
    group by all
),

forwards as (
    select
        curves.source,
        curves.month,
        cells.horizon_months,
        cells.target,
    {% for leg in (1, 2, 3) %}
        cells.weights[{{ leg }}] * (
            1200 * (
                curves.log_prices[1 + cells.horizon_months]
                - curves.log_prices[1 + cells.horizon_months + cells.maturities[{{ leg }}]]
            ) / cells.maturities[{{ leg }}]
        ) as leg_{{ leg }}_pct{{ '' if loop.last else ',' }}
    {% endfor %}
    from curves
    cross join cells
)

select
    forwards.source,
    forwards.month,
    forwards.horizon_months,
    forwards.target,
    forwards.leg_1_pct + coalesce(forwards.leg_2_pct, 0) + coalesce(forwards.leg_3_pct, 0) as forward_pct
from forwards
inner join {{ ref('curve_series') }} as quoted
    on {{ same('forwards', 'quoted', 'source, month') }} and forwards.target = quoted.series
where forward_pct is not null
order by forwards.source, forwards.horizon_months, forwards.target, forwards.month
