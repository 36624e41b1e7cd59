with outputs as (
    {{ placed(ref('stg_monthly_fits'), source('results', 'gdp_leads'), newest=true) }}
)

select
    study,
    leader,
    month,
    strength,
    is_leading,
    overall_strength,
    p_value,
    is_real_time
from outputs
