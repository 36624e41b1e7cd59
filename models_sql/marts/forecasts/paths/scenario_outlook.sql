select
    runs.scenario,
    runs.study,
    runs.source,
    runs.basis,
    runs.as_of_date,
    outlooks.target,
    outlooks.target_month,
    outlooks.latest_pct,
    outlooks.baseline_pct,
    outlooks.scenario_pct,
    outlooks.lower_80_pct,
    outlooks.upper_80_pct
from {{ source('paths', 'scenario_runs') }} as runs
inner join {{ source('paths', 'scenario_outlooks') }} as outlooks on runs.scenario = outlooks.scenario
