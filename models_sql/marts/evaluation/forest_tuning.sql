{{ config(materialized='table') }}

with candidates as (
    select
        fits.study,
        fits.source,
        fits.model,
        fits.horizon_months,
        errors.response,
        errors.split_rule,
        arg_max(errors.columns_per_split, fits.origin_month) as columns_per_split,
        count(*) as n_forecasts,
        sqrt(avg(errors.error ^ 2)) as rmse_pct
    from {{ ref('stg_monthly_fits') }} as fits
    inner join {{ source('results', 'validation_errors') }} as errors on fits.fingerprint = errors.fingerprint
    group by all
),

choices as (
    select
        fits.study,
        fits.source,
        fits.model,
        fits.horizon_months,
        rules.response,
        rules.split_rule
    from {{ ref('stg_monthly_fits') }} as fits
    inner join {{ source('results', 'split_rules') }} as rules on fits.fingerprint = rules.fingerprint
)

select
    candidates.study,
    candidates.source,
    candidates.model,
    candidates.horizon_months,
    candidates.response,
    candidates.split_rule,
    candidates.columns_per_split,
    candidates.n_forecasts,
    candidates.rmse_pct,
    choices.split_rule is not null as is_chosen
from candidates
left join choices on {{ same('candidates', 'choices', 'study, source, model, horizon_months, response, split_rule') }}
