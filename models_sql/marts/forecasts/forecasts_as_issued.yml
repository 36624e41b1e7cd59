models:
  - name: forecasts_as_issued
    description: >-
      One forecast as first published. Only its outcome and its flag for withdrawn files can change.
    config:
      meta: {key: [study, source, model, origin_month, horizon_months, target]}
    data_tests:
      - well_formed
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
      - {name: lower_50_pct, data_type: double, description: "{{ doc('lower_50_pct') }}"}
      - {name: upper_50_pct, data_type: double, description: "{{ doc('upper_50_pct') }}"}
      - {name: lower_80_pct, data_type: double, description: "{{ doc('lower_80_pct') }}"}
      - {name: upper_80_pct, data_type: double, description: "{{ doc('upper_80_pct') }}"}
      - {name: lower_95_pct, data_type: double, description: "{{ doc('lower_95_pct') }}"}
      - {name: upper_95_pct, data_type: double, description: "{{ doc('upper_95_pct') }}"}
      - {name: macro_vintage_month, data_type: date, description: "{{ doc('macro_vintage_month') }}"}
      - {name: is_real_time, data_type: boolean, description: "{{ doc('is_real_time') }}"}
      - {name: issued_at, data_type: timestamp, description: "When it was first published, in UTC."}
      - {name: model_version, data_type: varchar, description: "{{ doc('model_version') }}"}
      - {name: is_backfill, data_type: boolean, description: "{{ doc('is_backfill') }}"}
      - name: is_from_withdrawn_file
        data_type: boolean
        description: True where a file that it may have used was later withdrawn.
      - {name: run_id, data_type: integer, description: "{{ doc('run_id') }}"}
