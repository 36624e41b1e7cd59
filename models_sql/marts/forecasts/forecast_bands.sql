with ends as (
    select
        forecasts.*,
        {{ band_columns('forecasts', 'bands') }}
    from {{ ref('stg_forecasts') }} as forecasts
    left join {{ ref('stg_bands') }} as bands
        on {{ same('forecasts', 'bands', 'study, source, model, origin_month, horizon_months, target') }}
)

select
    ends.study,
    ends.source,
    ends.model,
    ends.origin_month,
    ends.horizon_months,
    ends.target,
    levels.coverage,
{% for end in ('lower', 'upper') %}
    case levels.coverage
        when 0.5 then ends.{{ end }}_50_pct when 0.8 then ends.{{ end }}_80_pct else ends.{{ end }}_95_pct
    end as {{ end }}_pct{{ '' if loop.last else ',' }}
{% endfor %}
from ends
cross join (values (cast(0.5 as double)), (0.8), (0.95)) as levels (coverage)
