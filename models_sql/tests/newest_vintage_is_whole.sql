-- Testing every vintage would take a minute a refresh, and the newest is the one that the outlook uses.
with newest as (
    select * from {{ ref('stg_macro') }}
    where vintage_month = (select max(vintages.vintage_month) from {{ ref('stg_vintages') }} as vintages)
)

select
    editions.vintage_month,
    {{ add_months('editions.vintage_month', -1) }} as expected_last_month,
    max(newest.month) as found_last_month,
    count(*) - count(distinct concat(newest.series, newest.month)) as n_repeats
from newest
inner join {{ ref('stg_vintages') }} as editions on newest.vintage_month = editions.vintage_month
group by editions.vintage_month
having found_last_month != expected_last_month or n_repeats > 0
