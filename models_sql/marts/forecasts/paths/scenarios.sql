select
    scenario,
    study,
    source,
    basis,
    as_of_date,
    n_pins,
    n_paths_as_far,
    n_paths_as_unusual,
    remarks
from {{ source('paths', 'scenario_runs') }}
