{# Unknown is NULL, never NaN or an infinity. #}
{% test finite(model, columns) %}
    select {{ columns | join(', ') }}
    from {{ model }}
    where not isfinite({{ columns | join(') or not isfinite(') }})
{% endtest %}
