{# Keys that are NULL or that stand on more than one row. #}
{% test identifies_rows(model, key) %}
    select {{ key | join(', ') }}, 1 as expected_rows, count(*) as found_rows
    from {{ model }}
    group by {{ key | join(', ') }}
    having count(*) > 1 or {{ key | join(' is null or ') }} is null
{% endtest %}
