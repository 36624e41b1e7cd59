{{ config(materialized='table') }}

with expected as (
    select distinct
        fits.study,
        fits.source,
        fits.model,
        fits.horizon_months,
        targets.target,
        newest.origin_month
    from {{ ref('stg_monthly_fits') }} as fits
    inner join {{ ref('int_newest_origins') }} as newest on {{ same('fits', 'newest', 'study, source') }}
    inner join {{ ref('study_targets') }} as targets on {{ same('fits', 'targets', 'study, source') }}
    where fits.step = 'forecast'
),

curve_forecasts as (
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
    left join {{ ref('stg_monthly_fits') }} as fits
        on
            {{ same('expected', 'fits', 'study, source, model, horizon_months, origin_month') }}
            and fits.step = 'forecast'
    left join {{ source('results', 'reasons') }} as reasons on fits.fingerprint = reasons.fingerprint
    where made.target is null
),

probits (model, uses_fed_funds) as (
    values ('spread', false), ('spread_fed_funds', true)
),

loaded as (
    select
        count(*) filter (where series = 'USREC') > 0 as has_recessions,
        max(observation_date) filter (where series = 'FEDFUNDS') as last_fed_funds_month
    from {{ ref('stg_series') }}
),

recession_forecasts as (
    select
        newest.study,
        newest.source,
        probits.model,
        12 as horizon_months,
        'recession' as target,
        newest.origin_month,
        case
            when not loaded.has_recessions then 'USREC, the recession dates, is not loaded'
            when months.bill_spread_pct is null then 'the month lacks the 10-year yield or the 3-month rate'
            when probits.uses_fed_funds and loaded.last_fed_funds_month is null then 'FEDFUNDS is not loaded'
            when probits.uses_fed_funds and months.known_fed_funds_pct is null
                then
                    'it needs FEDFUNDS for ' || strftime({{ add_months('newest.origin_month', -1) }}, '%Y-%m')
                    || ', and the series is loaded to ' || strftime(loaded.last_fed_funds_month, '%Y-%m')
            else coalesce(reasons.reason, 'the model has not been run for this origin')
        end as reason
    from {{ ref('int_newest_origins') }} as newest
    inner join {{ ref('stg_studies') }} as studies on {{ same('newest', 'studies', 'study, source') }}
    inner join {{ ref('source_conventions') }} as conventions on newest.source = conventions.source
    cross join probits
    cross join loaded
    left join {{ ref('cycle_months') }} as months on newest.origin_month = months.month
    left join {{ ref('stg_monthly_fits') }} as fits
        on
            {{ same('newest', 'fits', 'study, source, origin_month') }}
            and probits.model = fits.model
            and fits.step = 'probit'
    left join {{ source('results', 'reasons') }} as reasons on fits.fingerprint = reasons.fingerprint
    where
        conventions.has_us_extras
        and json_extract_string(studies.definition, '$.recession_probability') = 'true'
        and (fits.fingerprint is null or reasons.reason is not null)
)

select * from curve_forecasts
union all
select * from recession_forecasts
