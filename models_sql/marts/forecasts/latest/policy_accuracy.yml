models:
  - name: policy_accuracy
    description: >-
      The record of one path of the funds rate at one horizon, against the rate that followed.
    config:
      meta: {key: [study, source, made_at, path, horizon_months]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: made_at, data_type: varchar, description: "{{ doc('close_made_at') }}"}
      - {name: path, data_type: varchar, description: "priced, forecast or survey."}
      - {name: horizon_months, data_type: integer, description: "{{ doc('close_horizon_months') }}"}
      - {name: n_forecasts, data_type: bigint, description: "{{ doc('n_forecasts') }}"}
      - {name: rmse_pct, data_type: double, description: "{{ doc('rmse_pct') }}"}
      - {name: relative_rmse, data_type: double, description: "{{ doc('close_relative_rmse') }}"}
      - {name: dm_p_value, data_type: double, description: "{{ doc('dm_p_value') }}"}
      - name: relative_rmse_to_priced
        data_type: double
        description: "The error over that of the priced path. Above 1 is a loss."
      - {name: priced_p_value, data_type: double, description: "The Diebold-Mariano p-value against the priced path."}
      - {name: first_origin_month, data_type: date, description: "{{ doc('close_first_origin_month') }}"}
      - {name: last_origin_month, data_type: date, description: "{{ doc('close_last_origin_month') }}"}
