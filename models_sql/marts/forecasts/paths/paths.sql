select
    study,
    source,
    basis,
    cast(generate_subscripts(tenths_of_bp, 1) as integer) as path_id,
    target,
    target_month,
    cast(unnest(tenths_of_bp) as double) / 1000 as yield_pct
from {{ ref('int_path_draws') }}
