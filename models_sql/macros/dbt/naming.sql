{# References leave out the database, so that views survive a renamed or attached file. #}

{% macro ref(name, v=none) %}
    {{ return(builtins.ref(name, v=v).include(database=false)) }}
{% endmacro %}

{% macro source(source_name, table_name) %}
    {{ return(builtins.source(source_name, table_name).include(database=false)) }}
{% endmacro %}

{# A model's schema is the one configured, or else its top folder: models_sql/<schema>/.../model.sql. #}
{% macro generate_schema_name(custom_schema_name, node) %}
    {%- set folders = node.original_file_path.replace('\\', '/').split('/') -%}
    {{- custom_schema_name or (folders[1] if node.resource_type == 'model' else target.schema) -}}
{% endmacro %}
