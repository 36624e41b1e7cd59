with outputs as (
    {{ placed(ref('stg_monthly_fits'), source('results', 'gdp_signals')) }}
)

select
    study,
    equation,
    origin_month,
    smoothed_value,
    change < 0 as is_falling,
    is_real_time
from outputs
