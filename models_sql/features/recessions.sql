with months as (
    select
        observation_date,
        value,
        lag(value) over (order by observation_date) as last_value
    from {{ ref('stg_series') }}
    where series = 'USREC'
)

-- The indicator turns on in the month after the NBER's peak.
select {{ add_months('observation_date', -1) }} as recession_month
from months
where value = 1 and last_value = 0
