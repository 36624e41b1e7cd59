{% macro month_of(day) -%}
    cast(date_trunc('month', {{ day }}) as date)
{%- endmacro %}

{% macro add_months(month, months) -%}
    cast({{ month }} + to_months(cast({{ months }} as integer)) as date)
{%- endmacro %}

{# A lag by the calendar and not by rows, so that a missing month leaves a NULL and shifts nothing. #}
{% macro months_ago(value, months, partition) -%}
    any_value({{ value }}) over (
        partition by {{ partition }} order by month
        range between interval {{ months }} month preceding and interval {{ months }} month preceding
    )
{%- endmacro %}
