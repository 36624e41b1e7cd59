with recessions as (
    select
        errors.study,
        errors.equation,
        greatest(1 - errors.relative_rmse, 0) as skill,
        greatest(coalesce(warnings.in_sample_lead_months, 0), 0) as timing
    from {{ ref('gdp_errors') }} as errors
    left join {{ ref('gdp_warnings') }} as warnings
        on {{ same('errors', 'warnings', 'study, equation') }} and errors.last_month = warnings.recession_month
    where errors.period = 'before recession'
),

scaled as (
    select
        study,
        equation,
        skill * timing / nullif(stddev_samp(skill) over by_study * stddev_samp(timing) over by_study, 0) as score
    from recessions
    window by_study as (partition by study)
)

select
    study,
    equation,
    avg(score) as robustness,
    false as is_real_time
from scaled
group by study, equation
