select
    source,
    month,
    series,
    {% for lag in range(1, 6) %}
        {{ months_ago('value_pct', lag, 'source, series') }} as lag_{{ lag }},
    {% endfor %}
    value_pct as lag_0
from {{ ref('curve_series') }}
