with issued as (
    select * from {{ source('results', 'issued_forecasts') }}
),

withdrawn as (
    select
        files.source,
        files.run_id,
        files.withdrawn_run_id,
        editions.vintage_month,
        {{ month_of('files.first_date') }} as first_month
    from {{ source('ops', 'files') }} as files
    left join {{ source('raw', 'macro_editions') }} as editions on files.file_id = editions.file_id
    where files.withdrawn_run_id is not null
)

select
    issued.study,
    issued.source,
    issued.model,
    issued.origin_month,
    issued.horizon_months,
    issued.target,
    {{ add_months('issued.origin_month', 'issued.horizon_months') }} as target_month,
    issued.origin_pct,
    issued.forecast_pct,
    actuals.value_pct as actual_pct,
    {{ band_columns('issued') }},
    issued.macro_vintage_month,
    issued.is_real_time,
    issued.issued_at,
    issued.model_version,
    issued.is_backfill,
    exists(
        select 1 from withdrawn
        where
            issued.run_id >= withdrawn.run_id
            and issued.run_id < withdrawn.withdrawn_run_id
            and (
                issued.macro_vintage_month = withdrawn.vintage_month
                or (issued.source = withdrawn.source and issued.origin_month >= withdrawn.first_month)
            )
    ) as is_from_withdrawn_file,
    issued.run_id
from issued
left join {{ ref('curve_series') }} as actuals
    on
        issued.source = actuals.source
        and issued.target = actuals.series
        and actuals.month = {{ add_months('issued.origin_month', 'issued.horizon_months') }}
