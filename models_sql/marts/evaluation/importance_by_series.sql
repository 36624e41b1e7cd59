{{ config(materialized='table') }}

with totals as (
    select
        fits.study,
        fits.source,
        fits.model,
        fits.horizon_months,
        shares.response,
        shares.series,
        sum(shares.share) as total
    from {{ ref('stg_monthly_fits') }} as fits
    inner join {{ ref('stg_studies') }} as studies on {{ same('fits', 'studies', 'study, source') }}
    inner join {{ source('results', 'importances') }} as shares on fits.fingerprint = shares.fingerprint
    where fits.origin_month >= studies.first_scored_month
    group by all
)

select
    totals.study,
    totals.source,
    totals.model,
    totals.horizon_months,
    totals.response,
    totals.series,
    case
        when totals.series in (select legs.series from {{ ref('series_legs') }} as legs) then 'yields'
        when totals.series like 'beta_' then 'yields'
        else coalesce(members.macro_group, 'other macro')
    end as series_group,
    100 * totals.total / sum(totals.total) over (
        partition by totals.study, totals.source, totals.model, totals.horizon_months, totals.response
    ) as share_pct
from totals
left join {{ ref('macro_groups') }} as members on totals.series = members.series
order by totals.study, totals.source, totals.model, totals.horizon_months, totals.response
