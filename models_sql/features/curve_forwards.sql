{{ config(materialized='table') }}

with targets as (
    select
        quoted.source,
        quoted.month,
        horizons.horizon_months,
        quoted.series as target
    from {{ ref('curve_series') }} as quoted
    cross join {{ ref('horizons') }} as horizons
)

{{ forward_values('targets', ref('log_prices'), ref('series_legs')) }}
order by wanted.source, wanted.horizon_months, wanted.target, wanted.month
