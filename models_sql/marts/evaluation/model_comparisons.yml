models:
  - name: model_comparisons
    description: >-
      One model against another, on their common scored origins.
    config:
      meta: {key: [study, source, model, benchmark, horizon_months, target]}
    data_tests:
      - well_formed
      - holds:
          name: model_comparisons_is_consistent
          arguments:
            condition: >-
              dm_p_value between 0 and 1
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: benchmark, data_type: varchar, description: "{{ doc('benchmark') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: n_forecasts, data_type: bigint, description: "{{ doc('n_forecasts') }}"}
      - {name: rmse_pct, data_type: double, description: "{{ doc('rmse_pct') }}"}
      - {name: benchmark_rmse_pct, data_type: double, description: The benchmark's RMSE.}
      - {name: relative_rmse, data_type: double, description: "{{ doc('relative_rmse') }}"}
      - {name: dm_statistic, data_type: double, description: The default test's statistic; positive favours the model.}
      - {name: dm_p_value, data_type: double, description: "{{ doc('dm_p_value') }}"}
      - {name: hln_p_value, data_type: double, description: "{{ doc('hln_p_value') }}"}
      - {name: paper_p_value, data_type: double, description: "{{ doc('paper_p_value') }}"}
      - {name: cw_p_value, data_type: double, description: "{{ doc('cw_p_value') }}"}
      - {name: untested_reason, data_type: varchar, description: "{{ doc('untested_reason') }}"}
