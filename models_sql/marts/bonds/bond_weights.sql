with bounds (weight_bounds, lowest, highest) as (
    values ('-1 to 2', -1, 2), ('-1 to 5', -1, 5), ('none', null, null)
),

investors as (
    select
        bounds.*,
        aversions.risk_aversion
    from bounds
    cross join (values (3), (5)) as aversions (risk_aversion)
),

weights as (
    select
        returns.*,
        investors.weight_bounds,
        investors.risk_aversion,
        least(greatest(
            case investors.risk_aversion when 3 then returns.weight_3 else returns.weight_5 end, investors.lowest
        ), investors.highest) as weight,
        least(greatest(
            case investors.risk_aversion when 3 then returns.historical_weight_3 else returns.historical_weight_5 end,
            investors.lowest
        ), investors.highest) as historical_weight
    from {{ ref('int_bond_returns') }} as returns
    cross join investors
)

select
    study,
    source,
    model,
    seed,
    origin_month,
    maturity_months,
    horizon_months,
    risk_aversion,
    weight_bounds,
    target_month,
    weight,
    historical_weight,
    actual_pct,
    exp(log_bill_return) * (1 + weight * (exp(actual_pct / 100) - 1)) as wealth,
    exp(log_bill_return) * (1 + historical_weight * (exp(actual_pct / 100) - 1)) as historical_wealth,
    is_scored
from weights
