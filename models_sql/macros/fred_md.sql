{# DuckDB's logarithm of zero or less is an infinity or NaN, which would pass for a number. #}
{% macro safe_ln(value) -%}
    ln(case when {{ value }} > 0 then {{ value }} end)
{%- endmacro %}

{# McCracken and Ng's codes, for a value and the two before it. #}
{% macro transform(code, now, before, earlier) -%}
    case {{ code }}
        when 1 then {{ now }}
        when 2 then {{ now }} - {{ before }}
        when 3 then {{ now }} - 2 * {{ before }} + {{ earlier }}
        when 4 then {{ safe_ln(now) }}
        when 5 then {{ safe_ln(now) }} - {{ safe_ln(before) }}
        when 6 then {{ safe_ln(now) }} - 2 * {{ safe_ln(before) }} + {{ safe_ln(earlier) }}
        when 7 then {{ now }} / nullif({{ before }}, 0) - {{ before }} / nullif({{ earlier }}, 0)
    end
{%- endmacro %}

{# Today's name for a series that the publisher renamed or replaced. #}
{% macro current_name(series) -%}
    case {{ series }}
        when 'PPIFGS' then 'WPSFD49207'
        when 'PPIFCG' then 'WPSFD49502'
        when 'PPIITM' then 'WPSID61'
        when 'PPICRM' then 'WPSID62'
        when 'AMBSL' then 'BOGMBASE'
        when 'TWEXMMTH' then 'TWEXAFEGSMTHx'
        when 'VXOCLSx' then 'VIXCLSx'
        when 'CUUR0000SAD' then 'CUSR0000SAD'
        when 'CUUR0000SA0L2' then 'CUSR0000SA0L2'
        else {{ series }}
    end
{%- endmacro %}

{# Transform each series of stg_macro, or of some of its rows, within its own vintage. #}
{% macro transform_panel(panel) -%}
    with recent as (
        select
            vintage_month,
            series,
            month,
            value,
            code,
            published_name,
            {% for lag in (1, 2) %}
                -- A gap in the series leaves a NULL, never a change over two months.
                case
                    when lag(month, {{ lag }}) over in_time = {{ add_months('month', -lag) }}
                        then lag(value, {{ lag }}) over in_time
                end as lag_{{ lag }}{{ '' if loop.last else ',' }}
            {% endfor %}
        from {{ panel }}
        window in_time as (partition by vintage_month, series order by month)
    )

    select
        vintage_month,
        series,
        month,
        value,
        {{ transform('code', 'value', 'lag_1', 'lag_2') }} as transformed_value,
        code,
        published_name
    from recent
{%- endmacro %}

{# The average monthly change up to each row of `ends`, over each horizon, within that row's vintage. #}
{% macro average_changes(ends, levels, horizons) -%}
    select
        starts.vintage_month,
        starts.series,
        starts.month,
        horizons.horizon_months,
        (ends.level - starts.level) / horizons.horizon_months as average_change
    from {{ ends }} as ends
    cross join {{ horizons }} as horizons
    inner join {{ levels }} as starts
        on
            {{ same('starts', 'ends', 'vintage_month, series') }}
            and starts.month = {{ add_months('ends.month', '-horizons.horizon_months') }}
{%- endmacro %}
