select
    closes.study,
    closes.source,
    {{ add_months('closes.whole_month', 'rates.horizon_months') }} as target_month,
    closes.as_of_date,
    rates.horizon_months,
    rates.funds_pct,
    {% for path in ('priced', 'forecast', 'survey') %}
        rates.{{ path }}_pct,
        (rates.{{ path }}_pct - rates.funds_pct) / 0.25 as {{ path }}_moves,
        {{ path }}_record.relative_rmse as {{ path }}_relative_rmse,
    {% endfor %}
    forecast_record.relative_rmse_to_priced as forecast_relative_rmse_to_priced,
    rates.survey_quarter,
    100 * rates.gap_pct as gap_bp,
    closes.is_stale,
    closes.is_latest,
    closes.is_last_month_end
from {{ ref('stg_closes') }} as closes
inner join {{ source('latest', 'policy_paths') }} as rates on closes.fingerprint = rates.fingerprint
{% for path in ('priced', 'forecast', 'survey') %}
    left join {{ ref('policy_accuracy') }} as {{ path }}_record
        on
            {{ same('closes', path ~ '_record', 'study, source') }}
            and rates.horizon_months = {{ path }}_record.horizon_months
            and {{ path }}_record.made_at = {{ made_at('closes') }}
            and {{ path }}_record.path = '{{ path }}'
{% endfor %}
