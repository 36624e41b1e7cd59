{# A record from errors by origin. Each benchmark is compared on the origins that it has, and keeps its loss gaps. #}
{% macro score_columns(benchmarks) -%}
    count(*) as n_forecasts,
    min(origin_month) as first_origin_month,
    max(origin_month) as last_origin_month,
    sqrt(avg(error_pct ^ 2)) as rmse_pct
    {%- for benchmark in benchmarks %},
    sqrt(
        sum(error_pct ^ 2) filter (where {{ benchmark }}_error_pct is not null)
        / nullif(sum({{ benchmark }}_error_pct ^ 2), 0)
    ) as relative_rmse_to_{{ benchmark }},
    coalesce(
        list({{ benchmark }}_error_pct ^ 2 - error_pct ^ 2 order by origin_month)
        filter (where {{ benchmark }}_error_pct is not null),
        []
    ) as {{ benchmark }}_gaps
    {%- endfor %}
{%- endmacro %}

{# Which backtest a close's record comes from. #}
{% macro made_at(closes) -%}
    case when {{ closes }}.is_month_end then 'month_end' else 'mid_month' end
{%- endmacro %}

{# In mid-month, the first horizon is the month's own end. #}
{% macro backtest_target_month(fits, outputs) -%}
    {{ add_months(
        fits ~ '.origin_month',
        outputs ~ ".horizon_months - case when " ~ fits ~ ".step = 'mid_month' then 1 else 0 end"
    ) }}
{%- endmacro %}
