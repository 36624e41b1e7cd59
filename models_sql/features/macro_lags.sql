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
            lead(month) over (partition by vintage_month, series order by month),
            case
                when datediff('month', month, vintage_month) <= 12 then {{ add_months('vintage_month', 13) }}
                else {{ add_months('month', 1) }}
            end
        )) as n_months
    from observed
),

repeated as (
    select
        vintage_month,
        series,
        month,
        value,
        transformed_value,
        unnest(range(n_months)) as age_months
    from spans
)

select
    vintage_month,
    series,
    {{ add_months('month', 'age_months + 3') }} as month,
    value as level_lag_3,
    transformed_value as lag_3,
    lag(transformed_value, 1) over in_time as lag_4,
    lag(transformed_value, 2) over in_time as lag_5
from repeated
window in_time as (partition by vintage_month, series order by repeated.month, age_months)
