{{ config(materialized='table') }}

with expected as (
    select distinct
        fits.study,
        fits.source,
        fits.model,
        fits.horizon_months,
        legs.series as target,
        newest.origin_month
    from {{ source('results', 'fits') }} as fits
    inner join {{ ref('int_newest_origins') }} as newest on {{ same('fits', 'newest', 'study, source') }}
    inner join {{ ref('series_legs') }} as legs on legs.kind != 'curvature'
    where fits.step = 'forecast'
)

select
    expected.study,
    expected.source,
    expected.model,
    expected.horizon_months,
    expected.target,
    expected.origin_month,
    case
        when quoted.series is null then 'the source does not quote it at this origin'
        when fits.fingerprint is null then 'the model has not been run for this origin'
        else coalesce(reasons.reason, 'too little history, or outside the range that the model covers')
    end as reason
from expected
left join {{ ref('int_newest_forecasts') }} as made
    on {{ same('expected', 'made', 'study, source, model, horizon_months, target') }}
left join {{ ref('curve_series') }} as quoted
    on expected.source = quoted.source and expected.origin_month = quoted.month and expected.target = quoted.series
left join {{ source('results', 'fits') }} as fits
    on {{ same('expected', 'fits', 'study, source, model, horizon_months, origin_month') }} and fits.step = 'forecast'
left join {{ source('results', 'reasons') }} as reasons on fits.fingerprint = reasons.fingerprint
where made.target is null
