select
    trades.study,
    trades.source,
    trades.strategy,
    trades.horizon_months,
    trades.target,
    trades.origin_month,
    trades.trade_type,
    trades.position,
    case
        when trades.position = 0 then 'flat'
        when trades.trade_type = 'duration' and trades.position > 0 then 'long'
        when trades.trade_type = 'duration' then 'short'
        when trades.trade_type = 'butterfly' and trades.position > 0 then 'short belly'
        when trades.trade_type = 'butterfly' then 'long belly'
        when trades.position > 0 then 'steepener'
        else 'flattener'
    end as direction,
    trades.carry_pct,
    trades.roll_pct,
    trades.expected_excess_pct,
    trades.risk_pct,
    trades.return_per_bp_pct
from {{ ref('trades') }} as trades
inner join {{ ref('int_newest_origins') }} as newest
    on {{ same('trades', 'newest', 'study, source, origin_month') }}
