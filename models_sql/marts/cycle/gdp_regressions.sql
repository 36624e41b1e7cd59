with outputs as (
    {{ placed(ref('stg_monthly_fits'), source('results', 'gdp_regressions'), newest=true) }}
)

select
    study,
    equation,
    term,
    coefficient,
    p_value,
    adjusted_r2,
    n_months,
    is_real_time
from outputs
