with tests as (
    select distinct
        study,
        first_month
    from {{ ref('gdp_errors') }}
    where period = 'test'
)

select
    leads.study,
    leads.leader,
    periods.period,
    count(*) as n_months,
    100 * avg(cast(leads.is_leading as integer)) as leading_pct,
    leads.is_real_time
from {{ ref('gdp_leads') }} as leads
inner join tests on leads.study = tests.study
inner join (
    values ('all', -9999, 9999), ('learning', -9999, -1), ('test', 0, 9999), ('first test year', 0, 11)
) as periods (period, earliest, latest)
    on datediff('month', tests.first_month, leads.month) between periods.earliest and periods.latest
where leads.strength is not null
group by leads.study, leads.leader, periods.period, leads.is_real_time
