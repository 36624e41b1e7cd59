with observed as (
    select
        vintage_month,
        series,
        month,
        value,
        transformed_value
    from {{ ref('macro_transformed') }}
    where transformed_value is not null
),

-- A value stands until the next one. The last stands for the 12 months that a vintage may be in use,
-- unless the series ended more than a year before the vintage.
spans as (
    select
        *,
        datediff('month', month, coalesce(
            lead(month) over in_time,
            case
                when datediff('month', month, vintage_month) <= 12 then {{ add_months('vintage_month', 13) }}
                else {{ add_months('month', 1) }}
            end
        )) as n_months,
        datediff('month', lag(month) over in_time, month) as n_months_before,
        lag(transformed_value, 1) over in_time as value_before,
        lag(transformed_value, 2) over in_time as value_before_that
    from observed
    window in_time as (partition by vintage_month, series order by month)
),

repeated as (
    select
        *,
        unnest(range(n_months)) as age_months
    from spans
)

select
    vintage_month,
    series,
    {{ add_months('month', 'age_months + 3') }} as month,
    value as level_lag_3,
    transformed_value as lag_3,
    case when age_months >= 1 then transformed_value else value_before end as lag_4,
    case
        when age_months >= 2 then transformed_value
        when age_months + n_months_before >= 2 then value_before
        else value_before_that
    end as lag_5
from repeated
