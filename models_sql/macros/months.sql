{% macro month_of(day) -%}
    cast(date_trunc('month', {{ day }}) as date)
{%- endmacro %}

{% macro add_months(month, months) -%}
    cast({{ month }} + to_months(cast({{ months }} as integer)) as date)
{%- endmacro %}

{# Gauss's rule, with its constants for 1900 to 2099. Its two exceptions fall in April. #}
{% macro good_friday(month) -%}
    {%- set moon = "((19 * (year(" ~ month ~ ") % 19) + 24) % 30)" -%}
    (make_date(year({{ month }}), 3, 20) + cast(
        {{ moon }} + (2 * (year({{ month }}) % 4) + 4 * (year({{ month }}) % 7) + 6 * {{ moon }} + 5) % 7
        as integer
    ))
{%- endmacro %}

{# The last weekday, unless that is Memorial Day or Good Friday: no other holiday can end a month. #}
{% macro last_market_day(month) -%}
    {%- set weekday = "(last_day(" ~ month ~ ") - cast(greatest(isodow(last_day(" ~ month ~ ")) - 5, 0) as integer))" -%}
    case
        when month({{ month }}) = 5 and isodow({{ weekday }}) = 1 then {{ weekday }} - 3
        when {{ weekday }} = {{ good_friday(month) }} then {{ weekday }} - 1
        else {{ weekday }}
    end
{%- endmacro %}

{# A lag by the calendar and not by rows, so that a missing month leaves a NULL and shifts nothing. #}
{% macro months_ago(value, months, partition) -%}
    any_value({{ value }}) over (
        partition by {{ partition }} order by month
        range between interval {{ months }} month preceding and interval {{ months }} month preceding
    )
{%- endmacro %}
