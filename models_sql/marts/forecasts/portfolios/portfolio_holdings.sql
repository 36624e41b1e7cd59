select
    holdings.portfolio,
    holdings.line,
    holdings.source,
    holdings.cusip,
    holdings.description,
    holdings.coupon_pct,
    holdings.maturity_date,
    holdings.par,
    prices.unpriced_reason,
    prices.as_of_date,
    prices.market_value,
    prices.clean_price,
    prices.accrued,
    prices.yield_pct,
    prices.modified_duration,
    prices.convexity,
    prices.effective_duration,
    prices.dv01
from {{ ref('stg_holdings') }} as holdings
inner join {{ source('valuations', 'portfolio_prices') }} as prices
    on holdings.portfolio = prices.portfolio and holdings.line = prices.line
