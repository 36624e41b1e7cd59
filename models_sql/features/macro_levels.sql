-- From raw levels: the publisher's code for prices would make the target the change in inflation.
select
    vintage_month,
    series,
    month,
    case when series = 'UNRATE' then value else {{ safe_ln('value') }} end as level
from {{ ref('stg_macro') }}
where series in (
    'INDPRO', 'PAYEMS', 'UNRATE', 'RPI', 'DPCERA3M086SBEA', 'RETAILx', 'HOUST', 'M2REAL', 'CPIAUCSL', 'WPSFD49207'
)
