{#
    A model's meta.key identifies its rows, and no number is NaN or infinite. Returns the keys at fault.
    One quick pass over hashes clears a sound model, and counts a mart's rows for the catalog on the way.
#}
{% test well_formed(model) %}
    {%- set is_run = execute and flags.WHICH not in ('compile', 'generate') -%}
    {%- if is_run -%}
        {%- set node = graph.nodes['model.curvehouse.' ~ model.identifier] -%}
        {%- set columns = node.columns.values() if node.config.contract.enforced
            else adapter.get_columns_in_relation(model) -%}
        {%- set key, faults = node.config.meta.key | join(', '), [] -%}
        {%- for name in node.config.meta.key -%}
            {%- do faults.append(name ~ ' is null') -%}
        {%- endfor -%}
        {%- for column in columns if column.data_type | lower == 'double' -%}
            {%- do faults.append('not isfinite(' ~ column.name ~ ')') -%}
        {%- endfor -%}
        {%- set has_bad_value = 'coalesce(bool_or(' ~ faults | join(' or ') ~ '), false)' -%}
        {%- set summary -%}
            select count(*), count(*) > count(distinct hash({{ key }})) or {{ has_bad_value }} from {{ model }}
        {%- endset -%}
        {%- set n_rows, has_faults = run_query(summary).rows[0] -%}
        {%- if node.schema == 'marts' -%}
            {%- do adapter.execute(record_size(node.name, n_rows)) -%}
        {%- endif -%}
    {%- endif -%}
    {%- if is_run and has_faults %}
        select {{ key }}, 1 as expected_rows, count(*) as found_rows, {{ has_bad_value }} as has_bad_value
        from {{ model }}
        group by {{ key }}
        having found_rows > 1 or has_bad_value
    {%- else %}
        select 1 where false
    {%- endif %}
{% endtest %}
