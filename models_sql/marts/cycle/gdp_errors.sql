with outputs as (
    {{ placed(ref('stg_monthly_fits'), source('results', 'gdp_errors'), newest=true) }}
)

select
    study,
    equation,
    period,
    last_month,
    first_month,
    rmse,
    random_rmse,
    random_rmse_sd,
    rmse / random_rmse as relative_rmse,
    is_real_time
from outputs
