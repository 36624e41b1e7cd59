{{ config(materialized='table') }}

with curves as (
    select
        source,
        max(quote_date) filter (where not is_stray) as newest_date,
        max(quote_date) filter (where is_trusted) as trusted_date
    from {{ ref('curve_days') }}
    group by source
),

-- A tenor that the newest trusted curve does without has ended, and does not lag.
tenors as (
    select
        quotes.source,
        {{ tenor_label('quotes.maturity_months') }} as series,
        max(quotes.quote_date) as last_date,
        case when max(quotes.quote_date) >= curves.trusted_date then curves.newest_date end as due_date
    from {{ ref('daily_quotes') }} as quotes
    inner join curves on quotes.source = curves.source
    where quotes.quote_date <= curves.newest_date
    group by quotes.source, quotes.maturity_months, curves.trusted_date, curves.newest_date
),

-- Other data is measured against the newest yields, and not the clock, so that a rebuild gives the same answer.
yields as (
    select max(newest_date) as newest_date from curves
),

observed as (
    select
        series,
        max(observation_date) as last_date,
        (max(observation_date) - min(observation_date)) / nullif(count(*) - 1, 0) as spacing_days
    from {{ ref('stg_series') }}
    group by series
),

-- A month or a quarter is dated by its first day, and published after its last. FRED delays sentiment by a month.
fred as (
    select
        'fred' as source,
        observed.series,
        observed.last_date,
        yields.newest_date - case
            when observed.series = 'UMCSENT' then 100
            when observed.spacing_days < 10 then 10
            when observed.spacing_days < 45 then 70
            else 220
        end as due_date
    from observed
    cross join yields
),

first_releases as (
    select
        source,
        series,
        observation_date,
        min(known_date) - observation_date as delay_days
    from {{ ref('stg_indicators') }}
    group by source, series, observation_date
),

rhythms as (
    select
        source,
        series,
        max(observation_date) as last_date,
        median(delay_days) as delay_days,
        (max(observation_date) - min(observation_date)) / nullif(count(*) - 1, 0) as spacing_days
    from first_releases
    group by source, series
),

-- An indicator lags once its next value is overdue by a week and half of its spacing.
indicators as (
    select
        rhythms.source,
        rhythms.series,
        rhythms.last_date,
        yields.newest_date - (rhythms.delay_days + 1.5 * rhythms.spacing_days + 7)::integer as due_date
    from rhythms
    cross join yields
),

vintages as (
    select
        'fred_md' as source,
        'vintage' as series,
        max(vintages.vintage_month) as last_date,
        {{ add_months(month_of('yields.newest_date'), -2) }} as due_date
    from {{ ref('stg_vintages') }} as vintages
    cross join yields
    group by yields.newest_date
),

everything as (
    select * from tenors
    union all
    select * from fred
    union all
    select * from indicators
    union all
    select * from vintages
)

select
    source,
    series,
    last_date,
    due_date,
    coalesce(last_date < due_date, false) as is_lagging
from everything
order by source, series
