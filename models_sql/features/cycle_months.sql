{{ config(materialized='table') }}

with series as (
    select * from {{ ref('stg_series') }}
),

days as (
    select
        *,
        -- The 91-day bill's discount rate as a bond-equivalent yield.
        coalesce(365 * bill_pct / (360 - 0.91 * bill_pct), three_month_pct) as bill_yield_pct
    from {{ ref('daily_rates') }}
),

-- Averages are taken in date order, so that they repeat to the bit.
rates as (
    select
        {{ month_of('day') }} as month,
        avg(ten_year_pct - two_year_pct order by day) as spread_pct,
        avg(ten_year_pct - bill_yield_pct order by day) as bill_spread_pct
    from days
    group by all
),

quarters as (
    select
        observation_date,
        value,
        lead(value) over (order by observation_date) as next_value
    from series
    where series = 'GDPC1'
)

select
    rates.month,
    rates.spread_pct,
    rates.bill_spread_pct,
    {% for name, (id, months_on) in {
        'fed_funds_pct': ('FEDFUNDS', 0), 'known_fed_funds_pct': ('FEDFUNDS', -1), 'sentiment': ('UMCSENT', 0),
        'recession': ('USREC', 0), 'recession_in_a_year': ('USREC', 12)
    }.items() %}
        (
            select series.value from series
            where series.series = '{{ id }}' and series.observation_date = {{ add_months('rates.month', months_on) }}
        ) as {{ name }},
    {% endfor %}
    case
        when rates.month = quarters.observation_date then quarters.value
        else quarters.value + (quarters.next_value - quarters.value) * ((month(rates.month) - 1) % 3) / 3
    end as gdp
from rates
inner join {{ ref('curve_ends') }} as complete on rates.month = complete.month
inner join {{ ref('source_conventions') }} as conventions
    on complete.source = conventions.source and conventions.has_us_extras
left join quarters on cast(date_trunc('quarter', rates.month) as date) = quarters.observation_date
order by rates.month
