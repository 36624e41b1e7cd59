select
    spreads.study,
    spreads.source,
    spreads.horizon_months,
    spreads.target,
    spreads.forecast_pct as found_pct,
    sum(legs.weight * yields.forecast_pct) as expected_pct
from {{ ref('outlook') }} as spreads
inner join {{ ref('series_legs') }} as legs on spreads.target = legs.series and legs.kind != 'yield'
inner join {{ ref('int_newest_yields') }} as yields
    on
        {{ same('spreads', 'yields', 'study, source, model, horizon_months') }}
        and legs.maturity_months = yields.maturity_months
where spreads.model = 'combined'
group by all
having abs(found_pct - expected_pct) > 1e-9
