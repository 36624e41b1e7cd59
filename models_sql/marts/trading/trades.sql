with held as (
    select
        positions.study,
        positions.strategy,
        positions.position,
        positions.unit_expected_pct,
        positions.unit_risk_pct,
        units.*,
        2 * {{ cost_each_way_pct() }} * abs(positions.position) as cost_pct
    from {{ ref('int_positions') }} as positions
    inner join {{ ref('int_unit_trades') }} as units
        on {{ same('positions', 'units', 'source, follows_paper, origin_month, horizon_months, target') }}
)

select
    study,
    source,
    strategy,
    horizon_months,
    target,
    origin_month,
    {{ add_months('origin_month', 'horizon_months') }} as target_month,
    trade_type,
    position,
    position * total_pct - cost_pct as return_pct,
    position * roll_down_pct as roll_down_pct,
    position * (total_pct - roll_down_pct) as curve_move_pct,
    cost_pct,
    position * (total_pct - cash_pct) - cost_pct as excess_return_pct,
    position * (accrual_pct - cash_pct) as carry_pct,
    position * (roll_down_pct - accrual_pct) as roll_pct,
    position * unit_expected_pct - cost_pct as expected_excess_pct,
    abs(position) * unit_risk_pct as risk_pct,
    position * return_per_point_pct / 100 as return_per_bp_pct
from held
