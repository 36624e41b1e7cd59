{{ config(materialized='table') }}

{% set n_named = 10 %}

with doubts as (
    select
        source,
        quote_date,
        count(*) filter (where fault = 'missing') as n_missing,
        count(*) filter (where fault = 'implausible') as n_implausible,
        list(tenor order by maturity_months) filter (where fault = 'missing') as missing_tenors,
        min(reason) filter (where fault = 'stray') as stray_reason,
        arg_max(reason, (abs(yield_pct - coalesce(trusted_pct, 0)), maturity_months))
        filter (where fault = 'implausible') as worst_reason
    from {{ ref('quote_doubts') }}
    group by source, quote_date
),

reasons as (
    select
        *,
        concat_ws(
            ', and ',
            stray_reason,
            worst_reason || case when n_implausible > 1 then printf(' (with %d more)', n_implausible - 1) else '' end,
            printf('the curve of %s lacks the ', cast(quote_date as varchar))
            || array_to_string(list_slice(missing_tenors, 1, {{ n_named }}), ', ')
            || case when n_missing > {{ n_named }} then printf(' and %d more', n_missing - {{ n_named }}) else '' end
        ) as reason
    from doubts
)

select
    days.source,
    days.quote_date,
    days.month,
    days.n_tenors,
    coalesce(reasons.n_missing, 0) = 0 as is_whole,
    coalesce(reasons.n_implausible, 0) = 0 as is_plausible,
    reasons.stray_reason is not null as is_stray,
    reasons.source is null as is_trusted,
    days.is_accepted,
    days.is_accepted_as_close,
    reasons.reason
from {{ ref('quoted_days') }} as days
left join reasons on {{ same('days', 'reasons', 'source, quote_date') }}
order by days.source, days.quote_date
