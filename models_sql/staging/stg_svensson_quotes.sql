{% set parameters = ['beta0', 'beta1', 'beta2', 'beta3', 'tau1', 'tau2'] %}

with winners as (
    select
        files.source,
        loaded.quote_date,
        loaded.parameter,
        arg_max(loaded.value, files.release_rank) as value,
        arg_max(files.file_id, files.release_rank) as file_id,
        max(files.release_rank) as release_rank
    from {{ source('fitted_curves', 'curve_parameters') }} as loaded
    inner join {{ ref('stg_files') }} as files on loaded.file_id = files.file_id
    group by files.source, loaded.quote_date, loaded.parameter
),

-- A day has a curve once all of its parameters are loaded. It is credited to the highest-ranking of their files.
days as (
    select
        source,
        quote_date,
        {% for name in parameters %}
            max(value) filter (where parameter = '{{ name }}') as {{ name }},
        {% endfor %}
        arg_max(file_id, release_rank) as file_id,
        max(release_rank) as release_rank
    from winners
    group by source, quote_date
    having count(*) = {{ parameters | length }}
),

tenors as (
    select cast(greatest(unnest(range(31)), 0.5) as double) as years
),

-- The monthly parameters from before the daily ones begin are read only as far as ten years.
loadings as (
    select
        days.*,
        tenors.years,
        exp(-tenors.years / days.tau1) as decay1,
        exp(-tenors.years / days.tau2) as decay2,
        (1 - decay1) * days.tau1 / tenors.years as slope1,
        (1 - decay2) * days.tau2 / tenors.years as slope2
    from days
    inner join tenors on tenors.years <= 10 or days.quote_date >= date '1997-08-01'
)

select
    source,
    quote_date,
    12 * years as maturity_months,
    beta0 + beta1 * slope1 + beta2 * (slope1 - decay1) + beta3 * (slope2 - decay2) as yield_pct,
    file_id,
    release_rank
from loadings
