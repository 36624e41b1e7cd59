select
    closes.study,
    closes.source,
    closes.as_of_date,
    closes.run_id,
    rates.target_month,
    {% for name in ('funds', 'priced', 'forecast', 'survey') %}
        cast(rates.{{ name }}_pct as double) as {{ name }}_pct,
    {% endfor %}
    rates.survey_quarter
from {{ source('latest', 'published_closes') }} as closes
inner join {{ source('latest', 'published_policy_paths') }} as rates
    on {{ same('closes', 'rates', 'study, source, run_id') }}
