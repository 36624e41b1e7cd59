with levels (coverage) as (
    values (cast(0.5 as double)), (0.8), (0.95)
),

widths as (
    select
        forecasts.*,
        levels.coverage,
        case levels.coverage
            when 0.5 then forecasts.half_width_50_pct
            when 0.8 then forecasts.half_width_80_pct
            else forecasts.half_width_95_pct
        end as half_width_pct
    from {{ ref('stg_forecasts') }} as forecasts
    cross join levels
)

select
    study,
    source,
    model,
    origin_month,
    horizon_months,
    target,
    coverage,
    forecast_pct - half_width_pct as lower_pct,
    forecast_pct + half_width_pct as upper_pct
from widths
