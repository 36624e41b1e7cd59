with recent as (
    select * from {{ ref('macro_levels') }}
    where datediff('month', month, vintage_month) <= 48
),

first_releases as (
    select * from recent
    qualify vintage_month = min(vintage_month) over (partition by series, month)
)

{{ average_changes('first_releases', 'recent', ref('horizons')) }}
