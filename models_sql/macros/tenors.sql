{# A maturity as traders write it: 3m, 18m, 10y. #}
{% macro tenor_label(months) -%}
    case
        when {{ months }} % 12 = 0 then printf('%gy', cast({{ months }} as double) / 12)
        else printf('%gm', cast({{ months }} as double))
    end
{%- endmacro %}
