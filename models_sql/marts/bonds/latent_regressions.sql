with outputs as (
    {{ placed(ref('stg_monthly_fits'), source('results', 'latent_regressions'), newest=true) }}
)

select
    study,
    source,
    model,
    seed,
    factor,
    part,
    regressors,
    term,
    coefficient,
    p_value,
    adjusted_r2
from outputs
