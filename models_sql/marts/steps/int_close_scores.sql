with backtests as (
    select
        fits.study,
        fits.source,
        fits.step as made_at,
        fits.origin_month,
        {{ backtest_target_month('fits', 'figures') }} as target_month,
        fits.is_stale,
        figures.*
    from {{ ref('stg_monthly_fits') }} as fits
    inner join {{ source('latest', 'close_backtests') }} as figures on fits.fingerprint = figures.fingerprint
),

month_ends as (
    select * from backtests
    where made_at = 'month_end'
),

errors as (
    select
        made.study,
        made.source,
        made.made_at,
        made.basis,
        made.target,
        made.horizon_months,
        made.origin_month,
        cast(actuals.latest_pct - made.forecast_pct as double) as error_pct,
        cast(actuals.latest_pct - made.latest_pct as double) as no_change_error_pct,
        cast(actuals.latest_pct - made.forward_pct as double) as forward_error_pct,
        cast(actuals.latest_pct - month_ends.forecast_pct as double) as month_end_error_pct,
        actuals.latest_pct between made.lower_80_pct and made.upper_80_pct as is_in_band,
        made.is_stale
    from backtests as made
    inner join month_ends as actuals
        on
            {{ same('made', 'actuals', 'study, source, basis, target') }}
            and made.target_month = actuals.origin_month
            and actuals.horizon_months = 1
    left join month_ends
        on {{ same('made', 'month_ends', 'study, source, basis, target, target_month, horizon_months') }}
)

select
    study,
    source,
    made_at,
    basis,
    target,
    horizon_months,
    {{ score_columns(['no_change', 'forward', 'month_end']) }},
    avg(cast(is_in_band as integer)) as coverage_80,
    bool_or(is_stale) as is_stale
from errors
group by study, source, made_at, basis, target, horizon_months
