select
    source,
    kind,
    market,
    title,
    currency,
    calendar,
    exact_since_year,
    is_shut_at_weekends,
    coupons_per_year,
    compounding,
    headline_targets,
    has_us_extras,
    is_markets_own,
    is_own
from {{ ref('stg_conventions') }}
