{{ config(materialized='table') }}

{% set key = 'study, source, seed, origin_month, maturity_months, horizon_months, risk_aversion, weight_bounds' %}

with dated as (
    {{ with_bond_periods(ref('bond_weights')) }}
),

pairs as (
    select
        *,
        'historical_mean' as benchmark,
        historical_wealth as benchmark_wealth
    from dated
    union all
    select
        dated.*,
        'm1' as benchmark,
        m1.wealth as benchmark_wealth
    from dated
    inner join {{ ref('bond_weights') }} as m1 on {{ same('dated', 'm1', key) }} and m1.model = 'm1'
    where dated.model != 'm1'
)

select
    study,
    source,
    model,
    seed,
    period,
    maturity_months,
    horizon_months,
    risk_aversion,
    weight_bounds,
    benchmark,
    count(*) as n_forecasts,
    avg(weight) as mean_weight,
    count(*) filter (where least(wealth, benchmark_wealth) <= 0) as n_ruins,
    -- Ruin has no finite utility.
    case
        when min(least(wealth, benchmark_wealth)) > 0
            then 1200 / horizon_months * (power(
                sum(power(greatest(wealth, 1e-9), 1 - risk_aversion))
                / sum(power(greatest(benchmark_wealth, 1e-9), 1 - risk_aversion)),
                1 / (1 - risk_aversion)
            ) - 1)
    end as certainty_equivalent_pct
from pairs
group by study, source, model, seed, period, maturity_months, horizon_months, risk_aversion, weight_bounds, benchmark
