{{ config(materialized='table') }}

with predictions as (
    {{ placed(ref('stg_monthly_fits'), source('results', 'bond_returns')) }}
),

benchmarks as (
    select * from predictions
    where model = 'historical_mean'
),

returns as (
    select * from {{ ref('excess_returns') }}
    where
        source in (select benchmarks.source from benchmarks)
        and horizon_months in (select benchmarks.horizon_months from benchmarks)
)

select
    predictions.*,
    {{ add_months('predictions.origin_month', 'predictions.horizon_months') }} as target_month,
    returns.excess_return_pct as actual_pct,
    -bills.log_price as log_bill_return,
    benchmarks.mean_pct as historical_mean_pct,
    benchmarks.weight_3 as historical_weight_3,
    benchmarks.weight_5 as historical_weight_5,
    predictions.origin_month >= studies.first_scored_month as is_scored
from predictions
inner join benchmarks
    on {{ same('predictions', 'benchmarks', 'study, source, origin_month, maturity_months, horizon_months') }}
inner join {{ ref('stg_studies') }} as studies on {{ same('predictions', 'studies', 'study, source') }}
left join returns
    on
        {{ same('predictions', 'returns', 'source, maturity_months, horizon_months') }}
        and predictions.origin_month = returns.month
left join {{ ref('log_prices') }} as bills
    on
        predictions.source = bills.source
        and predictions.origin_month = bills.month
        and predictions.horizon_months = bills.maturity_months
where predictions.model != 'historical_mean'
order by predictions.study, predictions.source, predictions.model, predictions.seed, predictions.origin_month
