with lags as (
    select
        vintage_month,
        series,
        month,
        transformed_value as lag_0,
    {% for lag in range(1, 13) %}
        {{ months_ago('transformed_value', lag, 'vintage_month, series') }}
            as lag_{{ lag }}{{ '' if loop.last else ',' }}
    {% endfor %}
    from {{ ref('macro_transformed') }}
)

select
    *,
{% for order in range(1, 13) %}
    ({{ 'lag_' ~ range(order) | join(' + lag_') }}) / {{ order }} as marx_{{ order }}{{ '' if loop.last else ',' }}
{% endfor %}
from lags
