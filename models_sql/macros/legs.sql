{# A target from its legs. Two add up alike in either order, so the sum repeats to the bit if a third comes last. #}
{% macro sum_of_legs(value) -%}
    sum(case when legs.leg_number < 3 then legs.weight * {{ value }} end)
    + coalesce(sum(case when legs.leg_number = 3 then legs.weight * {{ value }} end), 0)
{%- endmacro %}

{# A USING list as ON conditions: {{ same('a', 'b', 'study, source') }}. #}
{% macro same(left, right, columns) -%}
    {%- for column in columns.split(', ') -%}
        {{ left }}.{{ column }} = {{ right }}.{{ column }}{{ '' if loop.last else ' and ' }}
    {%- endfor -%}
{%- endmacro %}
