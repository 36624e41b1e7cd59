with outputs as (
    {{ placed(source('results', 'fits'), source('results', 'latent_factors'), newest=true) }}
)

select
    study,
    source,
    model,
    cast(variant as integer) as seed,
    factor,
    month,
    mean_pct,
    lower_pct,
    upper_pct,
    spanned_pct,
    hidden_pct,
    is_real_time
from outputs
