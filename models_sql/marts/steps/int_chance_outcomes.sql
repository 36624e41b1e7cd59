with series as (
    select * from {{ ref('curve_series') }}
),

horizons as (
    select distinct horizon_months from {{ source('paths', 'chance_backtests') }}
),

moves as (
    select
        origins.source,
        origins.series as target,
        origins.month as origin_month,
        horizons.horizon_months,
        100 * (arg_max(later.value_pct, later.month) - origins.value_pct) as last_bp,
        100 * (max(later.value_pct) - origins.value_pct) as highest_bp,
        100 * (min(later.value_pct) - origins.value_pct) as lowest_bp
    from series as origins
    cross join horizons
    inner join generate_series(1, 24) as steps (months) on horizons.horizon_months >= steps.months
    inner join series as later
        on
            {{ same('origins', 'later', 'source, series') }}
            and later.month = {{ add_months('origins.month', 'steps.months') }}
    where origins.month >= (select min(studies.first_scored_month) from {{ ref('stg_studies') }} as studies)
    group by origins.source, origins.series, origins.month, origins.value_pct, horizons.horizon_months
    having count(*) = horizons.horizon_months
)

select
    fits.study,
    fits.source,
    said.target,
    said.timing,
    said.horizon_months,
    fits.origin_month,
    said.move_bp,
    cast(said.probability as double) as probability,
    cast(said.no_change_probability as double) as no_change_probability,
    cast(case
        when said.timing = 'at' then moves.last_bp
        when said.move_bp > 0 then moves.highest_bp
        else moves.lowest_bp
    end / said.move_bp > 1 as integer) as outcome
from {{ ref('stg_monthly_fits') }} as fits
inner join {{ source('paths', 'chance_backtests') }} as said on fits.fingerprint = said.fingerprint
inner join moves
    on {{ same('fits', 'moves', 'source, origin_month') }} and {{ same('said', 'moves', 'target, horizon_months') }}
inner join {{ ref('stg_studies') }} as studies on {{ same('fits', 'studies', 'study, source') }}
where fits.origin_month >= studies.first_scored_month
