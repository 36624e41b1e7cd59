{# A slope or curvature from its legs. The order is fixed so that the sum repeats to the bit. #}
{% macro sum_of_legs(value) -%}
    sum(legs.weight * {{ value }} order by legs.maturity_months)
{%- endmacro %}

{# A USING list as ON conditions: {{ same('a', 'b', 'study, source') }}. #}
{% macro same(left, right, columns) -%}
    {%- for column in columns.split(', ') -%}
        {{ left }}.{{ column }} = {{ right }}.{{ column }}{{ '' if loop.last else ' and ' }}
    {%- endfor -%}
{%- endmacro %}

{# The forward value for each source, month, horizon and target in `wanted`.
   Inner joins would let the planner pair up all of a month's prices first. #}
{% macro forward_values(wanted, prices, legs) -%}
    select
        wanted.source,
        wanted.month,
        wanted.horizon_months,
        wanted.target,
        {{ sum_of_legs('1200 * (starts.log_price - stops.log_price) / legs.maturity_months') }} as forward_pct
    from {{ wanted }} as wanted
    inner join {{ legs }} as legs on wanted.target = legs.series
    left join {{ prices }} as starts
        on {{ same('wanted', 'starts', 'source, month') }} and wanted.horizon_months = starts.maturity_months
    left join {{ prices }} as stops
        on
            {{ same('wanted', 'stops', 'source, month') }}
            and stops.maturity_months = wanted.horizon_months + legs.maturity_months
    group by wanted.source, wanted.month, wanted.horizon_months, wanted.target
    having count(starts.log_price - stops.log_price) > 0
{%- endmacro %}
