models:
  - name: published_policy_paths
    description: >-
      The funds rate at one month end, as a refresh published it. No row ever changes.
    config:
      meta: {key: [study, source, run_id, target_month]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: as_of_date, data_type: date, description: "{{ doc('close_as_of_date') }}"}
      - {name: run_id, data_type: integer, description: "{{ doc('run_id') }}"}
      - {name: target_month, data_type: date, description: "{{ doc('target_month') }}"}
      - {name: funds_pct, data_type: double, description: "{{ doc('close_funds_pct') }}"}
      - {name: priced_pct, data_type: double, description: "{{ doc('close_priced_pct') }}"}
      - {name: forecast_pct, data_type: double, description: "The funds rate that the model's 3-month forecasts imply."}
      - {name: survey_pct, data_type: double, description: "{{ doc('close_survey_pct') }}"}
      - {name: survey_quarter, data_type: date, description: "{{ doc('close_survey_quarter') }}"}
