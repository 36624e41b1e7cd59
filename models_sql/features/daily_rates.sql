{{ config(materialized='table') }}

with par as (
    select
        quote_date,
    {% for name, months in {'three_month': 3, 'two_year': 24, 'ten_year': 120}.items() %}
        arg_max(yield_pct, release_rank) filter (where maturity_months = {{ months }})
            as {{ name }}_pct{{ '' if loop.last else ',' }}
    {% endfor %}
    from {{ ref('stg_curve_quotes') }}
    where source = 'treasury'
    group by quote_date
)

select
    par.quote_date as day,
    par.three_month_pct,
    par.two_year_pct,
    par.ten_year_pct,
    bills.value as bill_pct
from par
left join {{ ref('stg_series') }} as bills on par.quote_date = bills.observation_date and bills.series = 'DTB3'
order by par.quote_date
