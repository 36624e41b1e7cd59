with dated as (
    {{ with_bond_periods(ref('int_bond_returns')) }}
),

-- The historical mean is the same for every model, so each row brings its own copy.
paired as (
    select
        dated.*,
        sides.side,
        dated.actual_pct - case sides.side when 'model' then dated.mean_pct else dated.historical_mean_pct end as error
    from dated
    cross join (values ('model'), ('historical_mean')) as sides (side)
)

select
    study,
    source,
    model as affine_model,
    seed,
    period,
    maturity_months,
    horizon_months,
    side as model,
    origin_month,
    error
from paired
