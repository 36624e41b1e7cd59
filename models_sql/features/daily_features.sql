with features as (
    select
        day,
        ten_year_pct,
        bill_pct,
        ten_year_pct - lag(ten_year_pct) over in_time as ten_year_change_pct,
        bill_pct - lag(bill_pct) over in_time as bill_change_pct,
        ten_year_pct - bill_pct as spread_pct,
        list(ten_year_pct) over (order by day rows 9 preceding) as last_ten,
        lead(ten_year_pct) over in_time - ten_year_pct as next_change_pct
    from {{ ref('daily_rates') }}
    where ten_year_pct is not null and bill_pct is not null
    window in_time as (order by day)
)

select
    * exclude (last_ten),
    list_aggregate(last_ten, 'stddev_pop') as volatility_pct
from features
where len(last_ten) = 10
