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
    from {{ ref('stg_withdrawn_files') }} as files
    left join {{ source('raw', 'macro_editions') }} as editions on files.file_id = editions.file_id
),

-- Every target of an origin is flagged if one has changed, since models read the whole curve.
corrected as (
    select distinct
        issued.source,
        issued.origin_month,
        issued.run_id
    from issued
    left join {{ ref('curve_series') }} as origins
        on issued.source = origins.source and issued.target = origins.series and issued.origin_month = origins.month
    where origins.value_pct is null or abs(origins.value_pct - issued.origin_pct) > 1e-6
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
    {{ band_columns('issued', 'issued') }},
    issued.macro_vintage_month,
    issued.is_real_time,
    issued.issued_at,
    issued.model_version,
    issued.is_backfill or issued.issued_at >= {{ add_months('issued.origin_month', 2) }} as is_backfill,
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
    issued.run_id,
    corrected.run_id is not null as is_from_corrected_quote
from issued
left join corrected on {{ same('issued', 'corrected', 'source, origin_month, run_id') }}
left join {{ ref('curve_series') }} as actuals
    on
        issued.source = actuals.source
        and issued.target = actuals.series
        and actuals.month = {{ add_months('issued.origin_month', 'issued.horizon_months') }}
