with outputs as (
    {{ placed(ref('stg_monthly_fits'), source('results', 'daily_learning'), newest=true) }}
)

select
    study,
    model as sampling,
    seed,
    pass_number,
    training_loss,
    training_outcome_pct,
    test_outcome_pct
from outputs
