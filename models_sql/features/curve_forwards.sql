{{ config(materialized='table') }}

with prices as (
    select * from {{ ref('log_prices') }}
)

-- Every price exists. Inner joins would let the planner pair up all of a month's prices first.
select
    quoted.source,
    quoted.month,
    horizons.horizon_months,
    quoted.series as target,
    {{ sum_of_legs('1200 * (starts.log_price - stops.log_price) / legs.maturity_months') }} as forward_pct
from {{ ref('curve_series') }} as quoted
cross join {{ ref('horizons') }} as horizons
inner join {{ ref('series_legs') }} as legs on quoted.series = legs.series
left join prices as starts
    on {{ same('quoted', 'starts', 'source, month') }} and horizons.horizon_months = starts.maturity_months
left join prices as stops
    on
        {{ same('quoted', 'stops', 'source, month') }}
        and stops.maturity_months = horizons.horizon_months + legs.maturity_months
group by quoted.source, quoted.month, horizons.horizon_months, quoted.series
having forward_pct is not null
order by quoted.source, horizons.horizon_months, quoted.series, quoted.month
