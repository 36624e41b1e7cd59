{#
    Tables and views are replaced in place. dbt's own materializations build beside the old one and rename, which
    takes a dozen more statements a model and protects nothing here: a refresh works on a draft.
#}

{% materialization table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {%- set target = this.incorporate(type='table') -%}
    {{ make_way_for(target) }}
    {%- call statement('main', language=model.language) -%}
        {{- create_table_as(false, target, compiled_code, model.language) -}}
    {%- endcall -%}
    {{ finish_building(target) }}
    {{ return({'relations': [target]}) }}
{% endmaterialization %}

{% materialization view, adapter='duckdb' %}
    {%- set target = this.incorporate(type='view') -%}
    {{ make_way_for(target) }}
    {%- call statement('main') -%}{{ get_create_view_as_sql(target, sql) }}{%- endcall -%}
    {{ finish_building(target) }}
    {{ return({'relations': [target]}) }}
{% endmaterialization %}

{% macro make_way_for(target) %}
    {%- set existing = load_cached_relation(target) -%}
    {%- if existing -%}
        {%- do adapter.execute('drop ' ~ existing.type ~ ' ' ~ existing) -%}
    {%- endif -%}
    {%- if pre_hooks -%}{{ run_hooks(pre_hooks) }}{%- endif -%}
{% endmacro %}

{% macro finish_building(target) %}
    {%- set comments = descriptions_as_comments(target) | trim -%}
    {%- if comments -%}{%- do adapter.execute(comments) -%}{%- endif -%}
    {%- if post_hooks -%}{{ run_hooks(post_hooks) }}{%- endif -%}
{% endmacro %}

{# A contract has already checked that the described columns exist, so only other models need a look. #}
{% macro descriptions_as_comments(target) %}
    {%- if config.persist_relation_docs() and model.description -%}
        comment on {{ target.type }} {{ target }} is '{{ model.description | replace("'", "''") }}';
    {%- endif -%}
    {%- if config.persist_column_docs() and model.columns -%}
        {%- set present = model.columns if config.get('contract').enforced
            else adapter.get_columns_in_relation(target) | map(attribute='name') | list -%}
        {%- for name, column in model.columns.items() if name in present %}
            comment on column {{ target }}."{{ name }}" is '{{ column.description | replace("'", "''") }}';
        {%- endfor -%}
    {%- endif -%}
{% endmacro %}
