name: curvehouse
profile: curvehouse
require-dbt-version: ">=1.11.0"

model-paths: [models_sql/staging, models_sql/features, models_sql/marts]
seed-paths: [models_sql/seeds]
macro-paths: [models_sql/macros]
test-paths: [models_sql/tests]

on-run-end: "{{ count_untested_marts() }}"

flags:
  send_anonymous_usage_stats: false

# Each model's schema is the name of its top folder: see generate_schema_name.
models:
  curvehouse:
    +materialized: view
    +persist_docs: {relation: true, columns: true}
    # The marts' working tables are not public.
    steps: &steps
      +schema: staging
      +contract: {enforced: false}
      +persist_docs: {relation: false, columns: false}
    data: &public
      +contract: {enforced: true}
    forecasts: *public
    evaluation: *public
    trading: *public
    macro: {<<: *public, steps: *steps}
    bonds: {<<: *public, steps: *steps}
    cycle: *public
    daily: *public
