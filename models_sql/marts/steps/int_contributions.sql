-- What combined's forecast change is made of: the anchored forecast's drivers, or the members of a study that has them.
with parts as (
    select
        fingerprint,
        target,
        driver,
        contribution_pct
    from {{ source('results', 'drivers') }}
    union all
    select
        fingerprint,
        target,
        member as driver,
        contribution_pct
    from {{ source('results', 'weights') }}
    where member != 'random_walk'
)

select
    fits.study,
    fits.source,
    fits.origin_month,
    fits.horizon_months,
    parts.target,
    parts.driver,
    100 * parts.contribution_pct as contribution_bp
from {{ ref('stg_monthly_fits') }} as fits
inner join parts on fits.fingerprint = parts.fingerprint
where fits.model = 'combined'
