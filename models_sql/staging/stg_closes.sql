with days as (
    select distinct
        fingerprint,
        as_of_date,
        is_month_end
    from {{ source('latest', 'close_forecasts') }}
),

closes as (
    select
        fits.study,
        fits.source,
        days.as_of_date,
        days.is_month_end,
        {{ add_months('fits.origin_month', 'case when days.is_month_end then 0 else -1 end') }} as whole_month,
        fits.fingerprint,
        fits.model_version,
        fits.macro_vintage_month,
        fits.file_set,
        fits.is_real_time,
        fits.is_stale
    from {{ source('results', 'fits') }} as fits
    inner join days on fits.fingerprint = days.fingerprint
)

select
    *,
    as_of_date = max(as_of_date) over of_study as is_latest,
    as_of_date = max(as_of_date) filter (where is_month_end) over of_study as is_last_month_end,
    lag(fingerprint) over (partition by study, source order by as_of_date) as previous_fingerprint
from closes
window of_study as (partition by study, source)
