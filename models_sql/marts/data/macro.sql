-- Joins, where the features use a window: a filter on month could not pass through that.
select
    observed.vintage_month,
    observed.series,
    observed.month,
    observed.value,
    {{ transform('observed.code', 'observed.value', 'lag_1.value', 'lag_2.value') }} as transformed_value,
    observed.code,
    observed.published_name
from {{ ref('stg_macro') }} as observed
{% for lag in (1, 2) %}
    left join {{ source('raw', 'macro_values') }} as lag_{{ lag }}
        on
            observed.published_name = lag_{{ lag }}.series
            and lag_{{ lag }}.month = {{ add_months('observed.month', -lag) }}
            and observed.edition >= lag_{{ lag }}.valid_from
            and observed.edition < lag_{{ lag }}.valid_to
{% endfor %}
