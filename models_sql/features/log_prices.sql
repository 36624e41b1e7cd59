with ends as (
    select * from {{ ref('curve_ends') }}
),

-- Two years past the longest key maturity: as far as a forward looks.
maturities as (
    select cast(steps.months as integer) as maturity_months
    from generate_series(0, 384) as steps (months)
),

beyond as (
    select
        ends.source,
        ends.month,
        maturities.maturity_months,
        case
            when maturities.maturity_months < ends.shortest_months
                then maturities.maturity_months * ends.shortest_pct
            else
                ends.longest_months * ends.longest_pct
                + (maturities.maturity_months - ends.longest_months) * ends.last_forward_pct
        end / -1200 as log_price
    from ends
    cross join maturities
    where maturities.maturity_months not between ends.shortest_months and ends.longest_months
)

select
    source,
    month,
    maturity_months,
    maturity_months * yield_pct / -1200 as log_price
from {{ ref('zero_yields') }}
union all
select
    source,
    month,
    maturity_months,
    log_price
from beyond
