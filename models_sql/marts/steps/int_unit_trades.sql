{{ config(materialized='table') }}

with prices as (
    select * from {{ ref('log_prices') }}
),

-- One month is always needed, for momentum.
horizons as (
    select horizon_months from {{ source('results', 'fits') }}
    where step = 'forecast'
    union
    select 1 as horizon_months
),

-- A long bond, or a steepener. A zero's DV01 per dollar is its maturity, so weights inverse to maturity
-- are neutral. The legs add to one dollar gross.
legs as (
    select
        series as target,
        maturity_months,
        if(kind = 'yield', 'duration', 'slope') as trade_type,
        if(kind = 'yield', 1, -weight) / maturity_months
        / sum(1 / maturity_months) over (partition by series) as notional
    from {{ ref('series_legs') }}
    where series in ('2y', '10y', '30y') or kind = 'slope'
),

held as (
    select
        quoted.source,
        quoted.month,
        horizons.horizon_months,
        legs.*,
        legs.maturity_months - horizons.horizon_months as left_months,
        still_quoted.month as sale_month
    from {{ ref('curve_series') }} as quoted
    inner join legs on quoted.series = legs.target
    cross join horizons
    left join {{ ref('curve_series') }} as still_quoted
        on
            {{ same('quoted', 'still_quoted', 'source, series') }}
            and still_quoted.month = {{ add_months('quoted.month', 'horizons.horizon_months') }}
    where quoted.source in (select origins.source from {{ ref('int_newest_origins') }} as origins)
),

-- Every price exists but a future one. Inner joins would let the planner pair up all of a month's prices first.
leg_returns as (
    select
        held.*,
        exp(sold.log_price - bought.log_price) - 1 as total,
        exp(aged.log_price - bought.log_price) - 1 as roll_down,
        exp(-bought.log_price * held.horizon_months / held.maturity_months) - 1 as accrual,
        exp(-bill.log_price) - 1 as cash
    from held
    left join prices as bought on {{ same('held', 'bought', 'source, month, maturity_months') }}
    left join prices as bill
        on {{ same('held', 'bill', 'source, month') }} and held.horizon_months = bill.maturity_months
    left join prices as aged on {{ same('held', 'aged', 'source, month') }} and held.left_months = aged.maturity_months
    left join prices as sold
        on held.source = sold.source and held.sale_month = sold.month and held.left_months = sold.maturity_months
)

select
    source,
    month as origin_month,
    horizon_months,
    trade_type,
    target,
    100 * sum(notional * total) as total_pct,
    100 * sum(notional * roll_down) as roll_down_pct,
    100 * sum(notional * accrual) as accrual_pct,
    100 * sum(notional * cash) as cash_pct
from leg_returns
group by source, month, horizon_months, trade_type, target
order by source, horizon_months, target, month
