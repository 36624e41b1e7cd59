with outputs as (
    {{ placed(ref('stg_monthly_fits'), source('results', 'gdp_paths'), newest=true) }}
)

select
    study,
    series,
    month,
    value,
    smoothed_value,
    is_peak,
    is_real_time
from outputs
