models:
  - name: forecasts
    description: >-
      One forecast, on today's data and settings, beside its outcome.
    config:
      meta: {key: [study, source, model, origin_month, horizon_months, target]}
    data_tests:
      - well_formed
      - holds:
          name: forecasts_is_consistent
          arguments:
            condition: >-
              target_month > origin_month and (not is_real_time or coalesce(macro_vintage_month <
              origin_month, true))
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: origin_month, data_type: date, description: "{{ doc('origin_month') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: target_month, data_type: date, description: "{{ doc('target_month') }}"}
      - {name: origin_pct, data_type: double, description: "{{ doc('origin_pct') }}"}
      - {name: forecast_pct, data_type: double, description: "{{ doc('forecast_pct') }}"}
      - {name: actual_pct, data_type: double, description: "{{ doc('actual_pct') }}"}
      - {name: macro_vintage_month, data_type: date, description: "{{ doc('macro_vintage_month') }}"}
      - {name: is_scored, data_type: boolean, description: "{{ doc('is_scored') }}"}
      - {name: is_real_time, data_type: boolean, description: "{{ doc('is_real_time') }}"}
      - {name: is_stale, data_type: boolean, description: "{{ doc('is_stale') }}"}
      - {name: model_version, data_type: varchar, description: "{{ doc('model_version') }}"}
      - {name: run_id, data_type: integer, description: "{{ doc('run_id') }}"}
