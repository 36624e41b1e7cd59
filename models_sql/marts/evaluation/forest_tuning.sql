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
    from {{ source('results', 'fits') }} as fits
    inner join {{ source('results', 'validation_errors') }} as errors on fits.fingerprint = errors.fingerprint
    group by all
)

select
    study,
    source,
    model,
    horizon_months,
    response,
    split_rule,
    columns_per_split,
    n_forecasts,
    rmse_pct,
    row_number() over (
        partition by study, source, model, horizon_months, response order by rmse_pct, columns_per_split
    ) = 1 as is_chosen
from candidates
