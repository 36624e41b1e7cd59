with outputs as (
    {{ placed(source('results', 'fits'), source('results', 'term_premia')) }}
)

select
    study,
    source,
    model,
    seed,
    origin_month,
    maturity_months,
    term_premium_pct,
    lower_pct,
    upper_pct
from outputs
