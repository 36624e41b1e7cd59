{{ config(materialized='table') }}

with peaks as (
    select * from {{ ref('gdp_paths') }}
    where is_peak
),

equations as (
    select distinct
        study,
        equation
    from {{ ref('gdp_regressions') }}
),

-- Detrended GDP's last peak in the three years up to each recession.
downturns as (
    select
        peaks.study,
        recessions.recession_month,
        max(peaks.month) as gdp_peak_month
    from {{ ref('recessions') }} as recessions
    inner join peaks
        on peaks.series = 'gdp' and datediff('month', peaks.month, recessions.recession_month) between -3 and 36
    group by all
),

in_sample as (
    select
        downturns.study,
        peaks.series as equation,
        downturns.recession_month,
        peaks.month as peak_month
    from downturns
    inner join peaks
        on downturns.study = peaks.study and abs(datediff('month', peaks.month, downturns.gdp_peak_month)) <= 24
    qualify row_number() over (
        partition by downturns.study, peaks.series, downturns.recession_month
        order by abs(datediff('month', peaks.month, downturns.gdp_peak_month)), peaks.month
    ) = 1
),

-- A real-time warning is the first of three origins in a row at which the index is falling, dated at the third.
streaks as (
    select
        *,
        count(*) filter (where is_falling) over (
            partition by study, equation order by origin_month rows 2 preceding
        ) = 3 as is_warning
    from {{ ref('gdp_signals') }}
),

onsets as (
    select
        *,
        is_warning and not lag(is_warning) over (partition by study, equation order by origin_month) as is_alarm,
        datediff('month', origin_month, max(origin_month) over (partition by study)) >= 24 as can_be_judged
    from streaks
),

alarms as (
    select * from onsets
    where is_alarm
),

real_time as (
    select
        downturns.study,
        alarms.equation,
        downturns.recession_month,
        min(alarms.origin_month) as warning_month
    from downturns
    inner join alarms
        on
            downturns.study = alarms.study
            and abs(datediff('month', alarms.origin_month, downturns.gdp_peak_month)) <= 24
    group by all
),

false_alarms as (
    select
        onsets.study,
        onsets.equation,
        count(*) filter (where onsets.is_alarm) as n_warnings,
        count(*) filter (where onsets.is_alarm and onsets.can_be_judged and not exists (
            select 1 from {{ ref('recessions') }} as recessions
            where datediff('month', onsets.origin_month, recessions.recession_month) between 0 and 24
        )) as n_false_warnings
    from onsets
    group by all
)

select
    downturns.study,
    equations.equation,
    downturns.recession_month,
    downturns.gdp_peak_month,
    datediff('month', in_sample.peak_month, downturns.gdp_peak_month) as in_sample_lead_months,
    real_time.warning_month,
    datediff('month', real_time.warning_month, downturns.gdp_peak_month) as real_time_lead_months,
    false_alarms.n_warnings,
    false_alarms.n_false_warnings
from downturns
inner join equations on downturns.study = equations.study
left join in_sample
    on {{ same('downturns', 'in_sample', 'study, recession_month') }} and equations.equation = in_sample.equation
left join real_time
    on {{ same('downturns', 'real_time', 'study, recession_month') }} and equations.equation = real_time.equation
left join false_alarms on {{ same('equations', 'false_alarms', 'study, equation') }}
