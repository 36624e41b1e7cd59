{{ config(materialized='table') }}

with yields as (
    select * from {{ ref('zero_yields') }}
),

ends as (
    select
        source,
        month,
        min(maturity_months) as shortest_months,
        arg_min(yield_pct, maturity_months) as shortest_pct,
        max(maturity_months) as longest_months,
        arg_max(yield_pct, maturity_months) as longest_pct
    from yields
    group by source, month
)

select
    ends.source,
    ends.month,
    ends.shortest_months,
    ends.shortest_pct,
    ends.longest_months,
    ends.longest_pct,
    coalesce(
        ends.longest_months * ends.longest_pct - yields.maturity_months * yields.yield_pct, ends.longest_pct
    ) as last_forward_pct
from ends
left join yields
    on {{ same('ends', 'yields', 'source, month') }} and yields.maturity_months = ends.longest_months - 1
