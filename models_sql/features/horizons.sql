select cast(steps.months as integer) as horizon_months
from generate_series(1, 24) as steps (months)
