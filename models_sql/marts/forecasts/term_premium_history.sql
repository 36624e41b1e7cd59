-- Studies on one source share the fit. One that was refreshed more recently may hold a newer one.
with newest as (
    select * from {{ ref('stg_monthly_fits') }}
    where step = 'term_premium_history'
    qualify row_number() over (partition by source order by is_stale asc, origin_month desc, run_id desc) = 1
)

select
    newest.source,
    premia.month,
    premia.maturity_months,
    premia.term_premium_pct,
    newest.origin_month
from newest
inner join {{ source('results', 'term_premium_history') }} as premia on newest.fingerprint = premia.fingerprint
