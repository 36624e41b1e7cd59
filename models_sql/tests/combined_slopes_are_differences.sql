select
    slopes.study,
    slopes.source,
    slopes.horizon_months,
    slopes.target,
    slopes.forecast_pct as found_pct,
    sum(legs.weight * yields.forecast_pct) as expected_pct
from {{ ref('outlook') }} as slopes
inner join {{ ref('series_legs') }} as legs on slopes.target = legs.series and legs.kind = 'slope'
inner join {{ ref('series_legs') }} as names on legs.maturity_months = names.maturity_months and names.kind = 'yield'
inner join {{ ref('outlook') }} as yields
    on {{ same('slopes', 'yields', 'study, source, model, horizon_months') }} and names.series = yields.target
where slopes.model = 'combined'
group by all
having abs(found_pct - expected_pct) > 1e-9
