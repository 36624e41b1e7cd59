{# A model's meta.key identifies its rows, and no number is NaN or infinite. Returns the keys at fault. #}
{% test well_formed(model) %}
    {%- set key, numbers = ['1'], ['0'] -%}
    {%- if execute -%}
        {%- set node = graph.nodes['model.curvehouse.' ~ model.identifier] -%}
        {%- set key = node.config.meta.key -%}
        {%- set columns = node.columns.values() if node.config.contract.enforced
            else adapter.get_columns_in_relation(model) -%}
        {%- for column in columns if column.data_type | lower == 'double' -%}
            {%- do numbers.append(column.name) -%}
        {%- endfor -%}
    {%- endif -%}
    select
        {{ key | join(', ') }},
        1 as expected_rows,
        count(*) as found_rows,
        bool_and(isfinite(coalesce({{ numbers | join(', 0)) and isfinite(coalesce(') }}, 0))) as is_finite
    from {{ model }}
    group by {{ key | join(', ') }}
    having found_rows > 1 or not is_finite or {{ key | join(' is null or ') }} is null
{% endtest %}
