with legs as (
    select * from {{ ref('series_legs') }}
),

keys as (
    select
        forecasts.study,
        forecasts.source,
        forecasts.model,
        forecasts.origin_month,
        forecasts.horizon_months,
        legs.maturity_months,
        forecasts.forecast_pct - forecasts.origin_pct as change_pct,
        lag(legs.maturity_months, 1, 0) over along as shorter_months,
        lag(forecasts.forecast_pct - forecasts.origin_pct) over along as shorter_change_pct
    from {{ ref('int_newest_forecasts') }} as forecasts
    inner join legs on forecasts.target = legs.series and legs.kind = 'yield'
    window along as (
        partition by forecasts.study, forecasts.source, forecasts.model, forecasts.horizon_months
        order by legs.maturity_months
    )
),

-- The origin's whole curve, moved by the forecast change, which is linear between key maturities.
discounts as (
    select
        keys.study,
        keys.source,
        keys.model,
        keys.horizon_months,
        prices.maturity_months,
        exp(prices.log_price - prices.maturity_months / 1200 * (
            keys.change_pct
            + coalesce(keys.shorter_change_pct - keys.change_pct, 0)
            * (keys.maturity_months - prices.maturity_months) / (keys.maturity_months - keys.shorter_months)
        )) as discount
    from keys
    inner join {{ ref('log_prices') }} as prices
        on
            keys.source = prices.source
            and keys.origin_month = prices.month
            and keys.shorter_months < prices.maturity_months
            and keys.maturity_months >= prices.maturity_months
    where prices.maturity_months = 3 or prices.maturity_months % 6 = 0
),

par as (
    select
        *,
        case
            when maturity_months = 3 then 400 * (1 / discount - 1)
            else 200 * (1 - discount) / sum(case when maturity_months > 3 then discount end) over (
                partition by study, source, model, horizon_months order by maturity_months
            )
        end as par_pct
    from discounts
)

select
    par.study,
    par.source,
    par.model,
    par.horizon_months,
    legs.series as target,
    {{ sum_of_legs('par.par_pct') }} as par_equivalent_pct
from par
inner join legs on par.maturity_months = legs.maturity_months
group by par.study, par.source, par.model, par.horizon_months, legs.series
