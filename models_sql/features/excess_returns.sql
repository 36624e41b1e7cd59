with prices as (
    select * from {{ ref('log_prices') }}
    where maturity_months <= 120
)

select
    bought.source,
    bought.month,
    horizons.horizon_months,
    bought.maturity_months,
    100 * (sold.log_price - bought.log_price + bill.log_price) as excess_return_pct
from prices as bought
cross join {{ ref('horizons') }} as horizons
inner join prices as bill
    on {{ same('bought', 'bill', 'source, month') }} and horizons.horizon_months = bill.maturity_months
inner join prices as sold
    on
        bought.source = sold.source
        and sold.month = {{ add_months('bought.month', 'horizons.horizon_months') }}
        and sold.maturity_months = bought.maturity_months - horizons.horizon_months
where bought.maturity_months in (24, 36, 48, 60, 84, 120) and bought.maturity_months > horizons.horizon_months
