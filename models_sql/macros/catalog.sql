{# A row for each mart, from its YAML and its folder. A mart's own `meta.filled_by` comes before the commands here. #}
{% macro catalog_rows() -%}
    {%- set refresh = 'curvehouse refresh' -%}
    {%- set replication = refresh ~ ' --study curve_replication --from KERNEL_RIDGE_FILE' -%}
    {%- set real_time_gdp = refresh ~ ' --study business_cycle --from routputMvQd.xlsx' -%}
    {%- set by_folder = {
        'bonds': refresh ~ ' --study bond_returns --from LIU_WU_FILE',
        'cycle': refresh ~ ' --study business_cycle',
        'daily': refresh ~ ' --study daily_direction',
        'macro': refresh ~ ' --study macro_transformations',
    } -%}
    {%- set by_mart = {
        'combination_weights': refresh ~ ' --study FILE_WITH_MEMBERS',
        'forest_tuning': replication,
        'pso_vs_fixed': replication,
        'gdp_signals': real_time_gdp,
        'inversions': refresh,
        'recession_accuracy': refresh,
        'recession_probability': refresh,
        'doubtful_quotes': none,
        'held_months': none,
        'left_out': none,
    } -%}
    {%- set most_used = [
        'latest_outlook', 'outlook_accuracy', 'policy_path', 'quotes', 'yields',
        'forecasts', 'accuracy_by_period', 'term_premia', 'recession_probability', 'freshness',
    ] -%}
    {%- for mart in marts() -%}
        {%- set folder = mart.fqn[-2] -%}
        {%- set command = mart.config.meta.get('filled_by', by_mart.get(mart.name, by_folder.get(folder, refresh))) %}
        (
            {{ text_or_null(mart.name) }},
            {{ text_or_null(folder) }},
            {{ text_or_null(mart.description) }},
            {{ text_or_null(mart.config.meta.key | join(', ')) }},
            {{ text_or_null(command) }},
            {{ most_used.index(mart.name) + 1 if mart.name in most_used else 'null' }}
        ){{ '' if loop.last else ',' }}
    {%- else -%}
        (null, null, null, null, null, null)
    {%- endfor -%}
{%- endmacro %}

{% macro text_or_null(text) -%}
    {{ 'null' if text is none else "'" ~ text | replace("'", "''") ~ "'" }}
{%- endmacro %}

{# dbt knows its models only once it has parsed them all. #}
{% macro marts() -%}
    {%- set nodes = graph.nodes.values() if execute and graph is defined else [] -%}
    {{- return(nodes | selectattr('resource_type', 'eq', 'model') | selectattr('schema', 'eq', 'marts') | list) -}}
{%- endmacro %}

{% macro record_size(mart, n_rows) -%}
    delete from ops.mart_sizes where mart = '{{ mart }}';
    insert into ops.mart_sizes select '{{ mart }}', ({{ n_rows }});
{%- endmacro %}

{# Runs after every pass. The test well_formed counts all the other marts. #}
{% macro count_untested_marts() -%}
    {%- set has_failed = results | selectattr('status', 'in', ['error', 'fail', 'skipped']) | list -%}
    {%- if execute and 'model.curvehouse.catalog' in selected_resources and not has_failed -%}
        {{ record_size('catalog', marts() | length) }}
        {{ record_size('macro', 'select n_rows from staging.int_macro_size') }}
        {{ record_size('paths', 'select count(*) from marts.paths') }}
    {%- endif -%}
{%- endmacro %}
