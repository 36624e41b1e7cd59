with outputs as (
    {{ placed(ref('stg_monthly_fits'), source('results', 'latent_factors'), newest=true) }}
)

select
    study,
    source,
    model,
    seed,
    factor,
    month,
    mean_pct,
    lower_pct,
    upper_pct,
    spanned_pct,
    hidden_pct,
    false as is_real_time  -- each month's estimate draws on the months after it
from outputs
