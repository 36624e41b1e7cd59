select
    closes.study,
    closes.source,
    closes.as_of_date,
    closes.run_id,
    figures.basis,
    figures.target,
    figures.target_month,
    {% for name in ('latest', 'forecast', 'forward') %}
        cast(figures.{{ name }}_pct as double) as {{ name }}_pct,
    {% endfor %}
    {% for level in (50, 80, 95) %}
        cast(figures.lower_{{ level }}_pct as double) as lower_{{ level }}_pct,
        cast(figures.upper_{{ level }}_pct as double) as upper_{{ level }}_pct,
    {% endfor %}
    runs.started_at as published_at,
    closes.model_version,
    closes.macro_vintage_month
from {{ source('latest', 'published_closes') }} as closes
inner join {{ source('latest', 'published_outlooks') }} as figures
    on {{ same('closes', 'figures', 'study, source, run_id') }}
inner join {{ source('ops', 'runs') }} as runs on closes.run_id = runs.run_id
