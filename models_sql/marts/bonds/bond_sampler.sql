with outputs as (
    {{ placed(ref('stg_monthly_fits'), source('results', 'bond_sampler')) }}
)

select
    study,
    source,
    model,
    seed,
    origin_month,
    effective_size,
    n_moves,
    acceptance_rate,
    sum(log_evidence) over (partition by study, source, model, seed order by origin_month) as log_evidence
from outputs
