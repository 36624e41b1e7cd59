select
    vintage_month,
    series,
    month,
    value,
    transformed_value,
    code,
    published_name
from {{ ref('macro_transformed') }}
