-- A study with a long record has it scored by period from its first origin. In any other, early origins only warm up.
select
    forecasts.*,
    forwards.forward_pct
from {{ ref('forecasts') }} as forecasts
inner join {{ ref('stg_studies') }} as studies on {{ same('forecasts', 'studies', 'study, source') }}
left join {{ ref('curve_forwards') }} as forwards
    on {{ same('forecasts', 'forwards', 'source, horizon_months, target') }} and forecasts.origin_month = forwards.month
where
    (forecasts.is_scored or studies.has_long_record)
    and forecasts.actual_pct is not null
    and forecasts.origin_pct is not null
