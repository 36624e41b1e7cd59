with legs as (
    select * from {{ ref('series_legs') }}
),

keys as (
    select
        *,
        lag(maturity_months, 1, 0) over along as shorter_months,
        lag(change_pct) over along as shorter_change_pct
    from {{ ref('int_newest_yields') }}
    window along as (partition by study, source, model, horizon_months order by maturity_months)
),

-- The origin's whole curve, moved by the forecast change, which is linear between key maturities.
discounts as (
    select
        keys.study,
        keys.source,
        keys.model,
        keys.horizon_months,
        prices.maturity_months,
        12 / conventions.coupons_per_year as period_months,
        exp(prices.log_price - prices.maturity_months / 1200 * (
            keys.change_pct
            + coalesce(keys.shorter_change_pct - keys.change_pct, 0)
            * (keys.maturity_months - prices.maturity_months) / (keys.maturity_months - keys.shorter_months)
        )) as discount
    from keys
    inner join {{ ref('source_conventions') }} as conventions on keys.source = conventions.source
    inner join {{ ref('log_prices') }} as prices
        on
            keys.source = prices.source
            and keys.origin_month = prices.month
            and keys.shorter_months < prices.maturity_months
            and keys.maturity_months >= prices.maturity_months
),

-- Coupon dates count back from maturity, so the first period may be short.
annuities as (
    select
        *,
        sum(least(maturity_months, period_months) / 12 * discount) over (
            partition by study, source, model, horizon_months, maturity_months % period_months order by maturity_months
        ) as annuity
    from discounts
)

select
    annuities.study,
    annuities.source,
    annuities.model,
    annuities.horizon_months,
    legs.series as target,
    {{ sum_of_legs('100 * (1 - annuities.discount) / annuities.annuity') }} as par_equivalent_pct
from annuities
inner join legs on annuities.maturity_months = legs.maturity_months
group by annuities.study, annuities.source, annuities.model, annuities.horizon_months, legs.series
