{# A run with --as-of leaves the newer paths in place. #}
select
    fits.study,
    fits.source,
    fits.is_stale,
    fits.is_real_time,
    distributions.*
from {{ source('results', 'fits') }} as fits
inner join {{ source('paths', 'path_distributions') }} as distributions on fits.fingerprint = distributions.fingerprint
qualify distributions.as_of_date = max(distributions.as_of_date) over (partition by fits.study, fits.source)
