select
    study,
    source,
    kind,
    cast(json_extract_string(definition, '$.first_scored_origin') || '-01' as date) as first_scored_month,
    json_extract_string(definition, '$.signal_scale') as signal_scale,
    json_extract_string(definition, '$.record_from') is not null as has_long_record,
    is_monthly,
    definition
from {{ source('results', 'studies') }}
