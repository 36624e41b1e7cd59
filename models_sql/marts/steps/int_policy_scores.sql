with paths as (
    select
        fits.study,
        fits.source,
        fits.step as made_at,
        fits.origin_month,
        {{ backtest_target_month('fits', 'rates') }} as target_month,
        rates.*
    from {{ ref('stg_monthly_fits') }} as fits
    inner join {{ source('latest', 'policy_paths') }} as rates on fits.fingerprint = rates.fingerprint
    where fits.step in ('mid_month', 'month_end')
),

errors as (
    {% for path in ('priced', 'forecast', 'survey') %}
        select
            made.study,
            made.source,
            made.made_at,
            '{{ path }}' as path,
            made.horizon_months,
            made.origin_month,
            actuals.funds_pct - made.{{ path }}_pct as error_pct,
            actuals.funds_pct - made.funds_pct as no_change_error_pct,
            actuals.funds_pct - made.priced_pct as priced_error_pct
        from paths as made
        inner join paths as actuals
            on
                {{ same('made', 'actuals', 'study, source') }}
                and made.target_month = actuals.origin_month
                and actuals.made_at = 'month_end'
                and actuals.horizon_months = 1
        {{ '' if loop.last else 'union all' }}
    {% endfor %}
)

select
    study,
    source,
    made_at,
    path,
    horizon_months,
    {{ score_columns(['no_change', 'priced']) }}
from errors
where error_pct is not null
group by study, source, made_at, path, horizon_months
