-- Frames are calendar months, so a month that is missing leaves a NULL and shifts nothing.
select
    source,
    month,
    series,
    {% for lag in range(1, 6) %}
        any_value(value_pct) over (
            partition by source, series order by month
            range between interval {{ lag }} month preceding and interval {{ lag }} month preceding
        ) as lag_{{ lag }},
    {% endfor %}
    value_pct as lag_0
from {{ ref('curve_series') }}
