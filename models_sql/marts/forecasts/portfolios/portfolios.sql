with counts as (
    select
        holdings.portfolio,
        holdings.source,
        holdings.file_id,
        count(prices.clean_price) as n_priced,
        count(prices.unpriced_reason) as n_unpriced
    from {{ ref('stg_holdings') }} as holdings
    inner join {{ source('valuations', 'portfolio_prices') }} as prices
        on holdings.portfolio = prices.portfolio and holdings.line = prices.line
    group by holdings.portfolio, holdings.source, holdings.file_id
)

select
    counts.portfolio,
    counts.source,
    counts.file_id,
    totals.study,
    totals.as_of_date,
    totals.settlement_date,
    counts.n_priced,
    counts.n_unpriced,
    totals.market_value,
    totals.yield_pct,
    totals.modified_duration,
    totals.convexity,
    totals.effective_duration,
    totals.dv01
from counts
left join {{ source('valuations', 'portfolio_prices') }} as totals
    on counts.portfolio = totals.portfolio and totals.line = 0
