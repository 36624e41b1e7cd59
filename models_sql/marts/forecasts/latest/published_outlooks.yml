models:
  - name: published_outlooks
    description: >-
      One forecast from a day's close as a refresh published it, to a hundredth of a basis point. No row ever changes.
      A day whose inputs changed has a run for each version.
    config:
      meta: {key: [study, source, run_id, basis, target, target_month]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: as_of_date, data_type: date, description: "{{ doc('close_as_of_date') }}"}
      - {name: run_id, data_type: integer, description: "{{ doc('run_id') }}"}
      - {name: basis, data_type: varchar, description: "{{ doc('close_basis') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: target_month, data_type: date, description: "{{ doc('target_month') }}"}
      - {name: latest_pct, data_type: double, description: "{{ doc('close_latest_pct') }}"}
      - {name: forecast_pct, data_type: double, description: "{{ doc('forecast_pct') }}"}
      - {name: forward_pct, data_type: double, description: "{{ doc('close_forward_pct') }}"}
      - {name: lower_50_pct, data_type: double, description: "{{ doc('lower_50_pct') }}"}
      - {name: upper_50_pct, data_type: double, description: "{{ doc('upper_50_pct') }}"}
      - {name: lower_80_pct, data_type: double, description: "{{ doc('lower_80_pct') }}"}
      - {name: upper_80_pct, data_type: double, description: "{{ doc('upper_80_pct') }}"}
      - {name: lower_95_pct, data_type: double, description: "{{ doc('lower_95_pct') }}"}
      - {name: upper_95_pct, data_type: double, description: "{{ doc('upper_95_pct') }}"}
      - {name: published_at, data_type: timestamp, description: "When the refresh that published it began, in UTC."}
      - {name: model_version, data_type: varchar, description: "{{ doc('model_version') }}"}
      - {name: macro_vintage_month, data_type: date, description: "{{ doc('macro_vintage_month') }}"}
