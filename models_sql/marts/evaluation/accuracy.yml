models:
  - name: accuracy
    description: >-
      One model's track record at one horizon and target, over the scored origins.
    config:
      meta: {key: [study, source, model, horizon_months, target]}
    data_tests:
      - well_formed
      - holds:
          name: accuracy_is_consistent
          arguments:
            condition: >-
              model != 'random_walk' or abs(relative_rmse - 1) < 1e-9 or is_stale
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: n_forecasts, data_type: bigint, description: "{{ doc('n_forecasts') }}"}
      - {name: rmse_pct, data_type: double, description: "{{ doc('rmse_pct') }}"}
      - {name: random_walk_rmse_pct, data_type: double, description: "{{ doc('random_walk_rmse_pct') }}"}
      - {name: relative_rmse, data_type: double, description: "{{ doc('relative_rmse') }}"}
      - {name: dm_p_value, data_type: double, description: "{{ doc('dm_p_value') }}"}
      - {name: hln_p_value, data_type: double, description: "{{ doc('hln_p_value') }}"}
      - {name: paper_p_value, data_type: double, description: "{{ doc('paper_p_value') }}"}
      - {name: untested_reason, data_type: varchar, description: "{{ doc('untested_reason') }}"}
      - {name: first_origin_month, data_type: date, description: The first origin counted.}
      - {name: last_origin_month, data_type: date, description: The last origin counted.}
      - {name: is_real_time, data_type: boolean, description: "{{ doc('is_real_time') }}"}
      - {name: is_stale, data_type: boolean, description: "{{ doc('is_stale') }}"}
      - {name: forward_rmse_pct, data_type: double, description: "{{ doc('forward_rmse_pct') }}"}
      - {name: relative_rmse_to_forward, data_type: double, description: "{{ doc('relative_rmse_to_forward') }}"}
