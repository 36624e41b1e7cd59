{# One basis point of gross notional, paid at entry and again at exit. #}
{% macro cost_each_way_pct() -%}
    0.01
{%- endmacro %}
