{# lower_50_pct to upper_95_pct, from a forecast and its half-widths. #}
{% macro band_columns(rows) -%}
    {%- for level in (50, 80, 95) -%}
        {{ rows }}.forecast_pct - {{ rows }}.half_width_{{ level }}_pct as lower_{{ level }}_pct,
        {{ rows }}.forecast_pct + {{ rows }}.half_width_{{ level }}_pct as upper_{{ level }}_pct
        {{- '' if loop.last else ', ' }}
    {%- endfor -%}
{%- endmacro %}

{# Accuracy aggregates. The random walk's error is the actual change, so both cover the same dates. #}
{% macro accuracy_columns() -%}
    count(*) as n_forecasts,
    sqrt(avg((actual_pct - forecast_pct) ^ 2)) as rmse_pct,
    sqrt(avg((actual_pct - origin_pct) ^ 2)) as random_walk_rmse_pct,
    sqrt(sum((actual_pct - forecast_pct) ^ 2) / nullif(sum((actual_pct - origin_pct) ^ 2), 0)) as relative_rmse
{%- endmacro %}

{# Each origin with its year, and again with its era: the forecasts were designed on origins before 2015. #}
{% macro with_periods(rows) -%}
    select *, 'year' as period_type, strftime(origin_month, '%Y') as period from {{ rows }}
    union all
    select
        *,
        'era' as period_type,
        concat(min(year(origin_month)) over era, '-', max(year(origin_month)) over era) as period
    from {{ rows }}
    window era as (partition by study, source, year(origin_month) < 2015)
{%- endmacro %}

{# The rows of model_comparisons for the pairs that meet a condition. #}
{% macro compared_pairs(comparisons, condition) -%}
    select
        study, source, model, benchmark, horizon_months, target,
        n_forecasts, relative_rmse, dm_p_value, paper_p_value
    from {{ comparisons }}
    where {{ condition }}
{%- endmacro %}

{# An output's rows, with their place in the ledger. `newest` keeps each model and seed's last origin. #}
{% macro placed(fits, output, newest=false) -%}
    select
        fits.study,
        fits.source,
        fits.model,
        fits.seed,
        fits.origin_month,
        fits.is_real_time,
        fits.is_stale,
        output.* exclude (fingerprint)
    from {{ fits }} as fits
    inner join {{ output }} as output on fits.fingerprint = output.fingerprint
    {%- if newest %}
    qualify fits.origin_month = max(fits.origin_month) over (
        partition by fits.study, fits.source, fits.model, fits.seed
    )
    {%- endif %}
{%- endmacro %}

{# Each realised bond return under 'all', and again under the paper's period or the years after it. #}
{% macro with_bond_periods(rows) -%}
    select *, 'all' as period from {{ rows }} where is_scored and actual_pct is not null
    union all
    select *, case when year(target_month) <= 2018 then '2008-2018' else 'after 2018' end as period
    from {{ rows }} where is_scored and actual_pct is not null and year(target_month) >= 2008
{%- endmacro %}
