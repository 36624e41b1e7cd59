{# lower_50_pct to upper_95_pct, from a forecast and its widths. #}
{% macro band_columns(rows, widths) -%}
    {%- for level in (50, 80, 95) -%}
        {{ rows }}.forecast_pct
        - coalesce({{ widths }}.width_below_{{ level }}_pct, {{ widths }}.half_width_{{ level }}_pct) as lower_{{ level }}_pct,
        {{ rows }}.forecast_pct + {{ widths }}.half_width_{{ level }}_pct as upper_{{ level }}_pct
        {{- '' if loop.last else ', ' }}
    {%- endfor -%}
{%- endmacro %}

{% macro coverages() -%}
    (values (cast(0.5 as double)), (0.8), (0.95))
{%- endmacro %}

{# lower_pct and upper_pct, picked from those columns. #}
{% macro band_at_coverage(rows, coverage) -%}
    {%- for end in ('lower', 'upper') -%}
        case {{ coverage }}
            when 0.5 then {{ rows }}.{{ end }}_50_pct when 0.8 then {{ rows }}.{{ end }}_80_pct
            else {{ rows }}.{{ end }}_95_pct
        end as {{ end }}_pct{{ '' if loop.last else ', ' }}
    {%- endfor -%}
{%- endmacro %}

{# Accuracy aggregates. The random walk's error is the actual change, so both cover the same dates. #}
{% macro accuracy_columns() -%}
    count(*) as n_forecasts,
    sqrt(avg((actual_pct - forecast_pct) ^ 2)) as rmse_pct,
    sqrt(avg((actual_pct - origin_pct) ^ 2)) as random_walk_rmse_pct,
    sqrt(sum((actual_pct - forecast_pct) ^ 2) / nullif(sum((actual_pct - origin_pct) ^ 2), 0)) as relative_rmse
{%- endmacro %}

{# The same for the forward curve, on the same dates. #}
{% macro forward_accuracy_columns() -%}
    sqrt(avg((actual_pct - forward_pct) ^ 2)) as forward_rmse_pct,
    sqrt(sum((actual_pct - forecast_pct) ^ 2) / nullif(sum((actual_pct - forward_pct) ^ 2), 0))
        as relative_rmse_to_forward
{%- endmacro %}

{# How bands have done. The interval score is Gneiting and Raftery's, which rewards no hedging. #}
{% macro band_record_columns() -%}
    cast(sum(n_bands) as bigint) as n_forecasts,
    sum(n_inside) / sum(n_bands) as actual_coverage,
    sum(total_width_pct) / sum(n_bands) as mean_width_pct,
    sum(total_width_pct + 2 * total_miss_pct / (1 - coverage)) / sum(n_bands) as interval_score_pct
{%- endmacro %}

{# Real-time macro data starts in 2000, and the forecast was designed on origins before 2015. #}
{% macro era_number(month) -%}
    case when year({{ month }}) < 2000 then 1 when year({{ month }}) < 2015 then 2 else 3 end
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
