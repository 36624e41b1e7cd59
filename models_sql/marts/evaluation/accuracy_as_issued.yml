models:
  - name: accuracy_as_issued
    description: >-
      One model's track record on its forecasts as first published, with backfilled ones apart.
    config:
      meta: {key: [study, source, model, horizon_months, target, is_backfill]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: is_backfill, data_type: boolean, description: "{{ doc('is_backfill') }}"}
      - {name: n_forecasts, data_type: bigint, description: "{{ doc('n_forecasts') }}"}
      - {name: rmse_pct, data_type: double, description: "{{ doc('rmse_pct') }}"}
      - {name: random_walk_rmse_pct, data_type: double, description: "{{ doc('random_walk_rmse_pct') }}"}
      - {name: relative_rmse, data_type: double, description: "{{ doc('relative_rmse') }}"}
