models:
  - name: outlook_accuracy
    description: >-
      The record of one target and horizon of the outlook, in either basis, for forecasts made in mid-month or at
      month ends.
    config:
      meta: {key: [study, source, made_at, basis, target, horizon_months]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: made_at, data_type: varchar, description: "{{ doc('close_made_at') }}"}
      - {name: basis, data_type: varchar, description: "{{ doc('close_basis') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('close_horizon_months') }}"}
      - {name: n_forecasts, data_type: bigint, description: "{{ doc('n_forecasts') }}"}
      - {name: rmse_pct, data_type: double, description: "{{ doc('rmse_pct') }}"}
      - {name: relative_rmse, data_type: double, description: "{{ doc('close_relative_rmse') }}"}
      - {name: dm_p_value, data_type: double, description: "{{ doc('dm_p_value') }}"}
      - {name: relative_rmse_to_forward, data_type: double, description: "{{ doc('close_relative_rmse_to_forward') }}"}
      - {name: forward_p_value, data_type: double, description: "{{ doc('close_forward_p_value') }}"}
      - name: relative_rmse_to_month_end
        data_type: double
        description: "{{ doc('close_relative_rmse_to_month_end') }}"
      - {name: month_end_p_value, data_type: double, description: "{{ doc('close_month_end_p_value') }}"}
      - {name: coverage_80, data_type: double, description: "{{ doc('close_coverage_80') }}"}
      - {name: first_origin_month, data_type: date, description: "{{ doc('close_first_origin_month') }}"}
      - {name: last_origin_month, data_type: date, description: "{{ doc('close_last_origin_month') }}"}
      - {name: is_stale, data_type: boolean, description: "{{ doc('is_stale') }}"}
