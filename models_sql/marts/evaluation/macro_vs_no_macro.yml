models:
  - name: macro_vs_no_macro
    description: >-
      One macro-augmented model against the same model on yields alone.
    config:
      meta: {key: [study, source, model, horizon_months, target]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: benchmark, data_type: varchar, description: "{{ doc('benchmark') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: n_forecasts, data_type: bigint, description: "{{ doc('n_forecasts') }}"}
      - {name: relative_rmse, data_type: double, description: "{{ doc('relative_rmse') }}"}
      - {name: dm_p_value, data_type: double, description: "{{ doc('dm_p_value') }}"}
      - {name: paper_p_value, data_type: double, description: "{{ doc('paper_p_value') }}"}
